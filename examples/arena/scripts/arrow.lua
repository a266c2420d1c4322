-- It skims the ground, so that slopes spoil no shot. Only the server decides what it hits.

local arena = require("arena")

defaults = { speed = 22, range = 13 }

local TARGETS = { layers = { "Default", "Foes" } }

local flown = 0

function on_ready()
  audio.play("sounds/shoot.ogg", self, { min_distance = 16 })
end

---@param stride number metres
local function strike_ahead(stride)
  local hit = raycast(self, self:forward(), stride, TARGETS)
  if hit then
    arena.show("Hit", hit.point)
    hit.node:call("strike", self:forward())
  end
  if hit or flown > params.range then
    self:destroy()
  end
end

function on_fixed_update(dt)
  local stride = params.speed * dt
  if net.is_server() and not self:is_destroying() then
    strike_ahead(stride)
  end
  local ahead = self.pos + self:forward() * stride
  self.pos = vec3(ahead.x, (terrain.height(ahead.x, ahead.z) or 0) + 1, ahead.z)
  flown = flown + stride
end
