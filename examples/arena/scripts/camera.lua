-- Leans toward this machine's player, and shakes when that is hurt.

local arena = require("arena")

local shake = 0

function on_ready()
  self.state.home = self.state.home or self.pos
end

arena.on_announcement("hurt", function(player)
  if player == arena.my_player() then
    shake = 0.5
  end
end)

function on_late_update(dt)
  local player = arena.my_player()
  local wanted = self.state.home + (player and player.pos * 0.35 or vec3(0))
  shake = math.max(0, shake - dt)
  local jolt = vec3(math.sin(time.now * 70), math.cos(time.now * 53), 0) * shake * 12 * dt
  self.pos = self.pos:lerp(wanted, math.min(1, 4 * dt)) + jolt
end
