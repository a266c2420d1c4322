local arena = require("arena")

defaults = { speed = 20 }

timer.after(1.2, function()
  self:destroy()
end)

-- In ticks, so that a slow frame does not carry it past a drone.
function on_fixed_update(dt)
  if self:is_destroying() then
    return
  end
  self:translate(self:forward() * params.speed * dt)
  local drone, gap = arena.nearest_drone(self.pos)
  if gap < 0.75 then
    drone:call("hit")
    self:destroy()
  end
end
