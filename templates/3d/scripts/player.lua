-- Walks and jumps. The engine adds gravity, and slides the body along whatever it meets.

defaults = { speed = 6, jump_speed = 10 }

local GRIP = 14 -- how quickly it gains and loses speed
local GRACE = 0.12 -- seconds after leaving a ledge in which a jump still works
local LOWEST = -10

local body, model = self:get("body"), self:get_node("Model")
local grounded_at = -math.huge
self.state.home = self.state.home or self.pos

function on_fixed_update(dt)
  local heading = vec3(input.axis("Left", "Right"), 0, input.axis("Forward", "Back"))
  if heading:length() > 1 then
    heading = heading:normalized()
  end
  local walk = vec3(body.velocity.x, 0, body.velocity.z)
  walk = walk:lerp(heading * params.speed, 1 - math.exp(-GRIP * dt))
  if walk:length() > 0.1 then
    model:look_at(model:global_position() + walk)
  end

  local rise = body.velocity.y
  if body.grounded then
    grounded_at = time.now
  end
  if input.pressed("Jump") and time.now - grounded_at < GRACE then
    rise, grounded_at = params.jump_speed, -math.huge
  end
  body.velocity = walk + vec3(0, rise, 0)

  if self.pos.y < LOWEST then
    self:teleport(self.state.home)
    body.velocity = vec3(0, 0, 0)
  end
end
