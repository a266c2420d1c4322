-- Leans toward its target, and shakes when the player is hurt.

defaults = { target = { type = "node" } }

local shake = 0

function on_ready()
  self.state.home = self.state.home or self.pos
end

events.on("player_hurt", function()
  shake = 0.5
end)

function on_late_update(dt)
  local wanted = self.state.home + params.target.pos * 0.35
  shake = math.max(0, shake - dt)
  local jolt = vec3(math.sin(time.now * 70), math.cos(time.now * 53), 0) * shake * 12 * dt
  self.pos = self.pos:lerp(wanted, math.min(1, 4 * dt)) + jolt
end
