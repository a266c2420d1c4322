local arena = require("arena")

defaults = { speed = 20 }

if net.is_server() then
  timer.after(1.2, function()
    self:destroy()
  end)
end

-- In ticks, so that a slow frame does not carry it past a drone.
function on_fixed_update(dt)
  if self:is_destroying() then
    return
  end
  self:translate(self:forward() * params.speed * dt)
  local drone, gap = arena.nearest("drone", self.pos)
  if net.is_server() and gap < 0.75 then
    drone:call("hit")
    self:destroy()
  end
end
