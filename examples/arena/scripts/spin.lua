defaults = { degrees_a_second = 90 }

function on_update(dt)
  self:rotate(quat.from_euler(0, math.rad(params.degrees_a_second) * dt, 0))
end
