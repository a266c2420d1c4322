local arena = require("arena")

defaults = { speed = 2 }

local player, hull

function on_ready()
  player, hull = scene.find("Player"), self:get_node("Hull")
end

local function explode()
  arena.burst(hull:global_position(), 10)
  events.emit("drone_down")
  self:destroy()
end

function on_update(dt)
  hull:set_position(0, 0.8 + 0.12 * math.sin(5 * time.now + params.speed * 40), 0)
  if not player.active or self:is_destroying() then
    return
  end
  self:look_at(player)
  self:translate(self:forward() * params.speed * dt)
  if distance(self, player) < 0.9 then
    player:call("hurt")
    explode()
  end
end

function hit()
  local health = self:get("health")
  health.current = health.current - 1
  hull:get("color").rgba = "#ffd0c8"
  if health.current == 0 then
    explode()
  end
end
