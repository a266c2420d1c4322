-- Runs and jumps. The engine adds gravity, and slides the body along whatever it meets.

defaults = { speed = 7, jump_speed = 14 }

local GRIP = 14 -- how quickly it gains and loses speed
local GRACE = 0.12 -- seconds after leaving a ledge in which a jump still works
local LOWEST = -8

local body, face = self:get("body2d"), self:get_node("Face")
local grounded_at = -math.huge
self.state.home = self.state.home or self.pos

function on_fixed_update(dt)
  local run, rise = body.velocity.x, body.velocity.y
  run = run + (input.axis("Left", "Right") * params.speed - run) * (1 - math.exp(-GRIP * dt))
  face.pos = vec3(0.14 * run / math.max(params.speed, 1), face.pos.y, 0)

  if body.grounded then
    grounded_at = time.now
  end
  if input.pressed("Jump") and time.now - grounded_at < GRACE then
    rise, grounded_at = params.jump_speed, -math.huge
  end
  body.velocity = vec2(run, rise)

  if self.pos.y < LOWEST then
    self:teleport(self.state.home)
    body.velocity = vec2(0, 0)
  end
end
