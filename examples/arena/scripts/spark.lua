local LIFETIME = 0.7

local velocity = vec3(math.random() - 0.5, math.random() * 0.8, math.random() - 0.5) * 9
local age = 0

function on_update(dt)
  age, velocity = age + dt, velocity - vec3(0, 14 * dt, 0)
  self:translate(velocity * dt)
  self:set_rotation_euler(velocity)
  self:set_scale(math.max(0, 1 - age / LIFETIME))
  if age >= LIFETIME then
    self:destroy()
  end
end
