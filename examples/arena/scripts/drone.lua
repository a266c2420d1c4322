local arena = require("arena")

defaults = { speed = 2 }

local hull

function on_ready()
  hull = self:get_node("Hull")
end

local function explode()
  arena.announce("burst", { at = hull:global_position(), sparks = 10 })
  events.emit("drone_down")
  self:destroy()
end

local function hunt(dt)
  local player, gap = arena.nearest("player", self.pos)
  if not player or self:is_destroying() then
    return
  end
  if gap < 0.9 then
    player:call("hurt")
    explode()
  else
    self:look_at(player)
    self:translate(self:forward() * params.speed * dt)
  end
end

function on_update(dt)
  hull:set_position(0, 0.8 + 0.12 * math.sin(5 * time.now + params.speed * 40), 0)
  if self:get("health").current == 1 then
    hull:get("color").rgba = "#ffd0c8"
  end
  if net.is_server() then
    hunt(dt)
  end
end

function hit()
  local health = self:get("health")
  health.current = health.current - 1
  if health.current == 0 then
    explode()
  end
end
