-- Steers a hero by its owner's input, on the server and, ahead of it, on the owner's machine.

local arena = require("arena")

defaults = { speed = 6.5, sight = 11 }

function on_update()
  if self:is_mine() then
    local ray = scene.screen_ray(input.mouse())
    local drop = (self.pos.y + 1 - ray.origin.y) / math.min(ray.direction.y, -0.01)
    net.set_aim(ray.origin + ray.direction * drop - self.pos)
  end
end

---@return vec3? aim nil holds fire
local function read_aim()
  if self:input_down("ShootAtPointer") then
    return self:input_aim()
  elseif self:input_down("Shoot") then
    local foe, gap = arena.nearest("foe", self)
    return gap < params.sight and foe.pos - self.pos or self:forward()
  end
end

function on_fixed_update(dt)
  if not net.is_server() and not self:is_mine() then
    return
  end
  local heading = vec3(self:input_axis("Left", "Right"), 0, self:input_axis("Up", "Down"))
  local body, aim = self:get("body"), read_aim()
  body.velocity = heading * params.speed / math.max(heading:length(), 1)
    + vec3(0, body.velocity.y, 0)
  arena.turn(self, heading, 12 * dt)
  if aim then
    self:call("shoot", aim)
  end
end
