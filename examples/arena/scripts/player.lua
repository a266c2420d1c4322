-- It runs on every machine. Its owner and the server both steer it, and only the server shoots.

local arena = require("arena")

defaults = { speed = 7, seconds_between_arrows = 0.22 }

local next_arrow, safe_until = 0, 0

---@return vec3 heading
---@return boolean shoots
local function read_controls()
  local heading = vec3(self:input_axis("Left", "Right"), 0, self:input_axis("Up", "Down"))
  local shoots = self:input_down("Shoot")
  game.state.is_playing = game.state.is_playing or shoots or heading:length() > 0
  if game.state.is_playing or not net.is_server() then
    return heading:length() > 1 and heading:normalized() or heading, shoots
  end
  local _, gap = arena.nearest("drone", self.pos)
  return vec3(math.cos(time.now), 0, -math.sin(time.now)) * 0.45, gap < 8
end

---Arrows fly at the nearest drone; with none about, straight ahead.
---@param heading vec3
---@param dt number
local function turn(heading, dt)
  local drone = arena.nearest("drone", self.pos)
  local toward = drone and drone.pos - self.pos or heading
  if toward:length() > 0 then
    local wanted = quat.from_euler(0, math.atan2(-toward.x, -toward.z), 0)
    self:set_rotation(self:rotation():lerp(wanted, math.min(1, 18 * dt)))
  end
end

function on_fixed_update(dt)
  if not net.is_server() and not self:is_mine() then
    return
  end
  local heading, shoots = read_controls()
  self:get("body").velocity = heading * params.speed
  turn(heading, dt)
  if net.is_server() and shoots and time.now >= next_arrow then
    next_arrow = time.now + params.seconds_between_arrows
    net.spawn("Arrow", { pos = self:to_global(0.2, 0.8, -0.9), rot = self:rotation() })
  end
end

function on_update()
  self:get_node("Body"):get("shape").visible = time.now > safe_until or time.now % 0.2 < 0.1
end

arena.on_announcement("hurt", function(player)
  if player == self then
    safe_until = time.now + 1
  end
end)

function hurt()
  local health = self:get("health")
  if time.now <= safe_until then
    return
  end
  safe_until, health.current = time.now + 1, health.current - 1
  arena.announce("hurt", self)
  if health.current == 0 then
    arena.announce("burst", { at = self.pos + vec3(0, 0.8, 0), sparks = 24 })
    self.active = false
  end
end
