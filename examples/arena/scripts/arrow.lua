-- It skims the ground, so that slopes spoil no shot. Only the server decides what it hits.

local arena = require("arena")

defaults = { speed = 22, seconds = 0.6 }

local TARGETS = { layers = { "Default", "Foes" } }

function on_ready()
  audio.play("sounds/shoot.ogg", self, { min_distance = 16 })
end

if net.is_server() then
  timer.after(params.seconds, function()
    self:destroy()
  end)
end

function on_fixed_update(dt)
  local stride = params.speed * dt
  local hit = net.is_server()
    and not self:is_destroying()
    and raycast(self, self:forward(), stride, TARGETS)
  if hit then
    arena.show("Hit", hit.point)
    hit.node:call("strike", self:forward())
    self:destroy()
  end
  local ahead = self.pos + self:forward() * stride
  self.pos = vec3(ahead.x, (terrain.height(ahead.x, ahead.z) or 0) + 1, ahead.z)
end
