-- A hero's bow, health and looks. Only the server shoots, hurts and heals.

local arena = require("arena")

defaults = { seconds_between_arrows = 0.25, seconds_of_grace = 1.5 }

local CHEST = vec3(0, 1, 0)

local model, health = self:get_node("Model"), self:get("health")
local next_arrow, safe_until = 0, 0
local last_position, last_health = self.pos, health.current

---@param aim vec3
function shoot(aim)
  arena.turn(self, aim, 1)
  if time.now >= next_arrow and net.is_server() then
    next_arrow = time.now + params.seconds_between_arrows
    net.spawn("Arrow", { pos = self.pos + CHEST, rot = self:rotation() })
  end
end

function hurt()
  if time.now >= safe_until then
    safe_until, health.current = time.now + params.seconds_of_grace, health.current - 1
    self.active = health.current > 0
    arena.show("Hurt", self.pos + CHEST)
  end
end

---It also raises a hero who has fallen.
---@param hearts integer
---@return boolean was_needed
function heal(hearts)
  if health.current == arena.MOST_HEARTS then
    return false
  end
  self.active, health.current = true, math.min(health.current + hearts, arena.MOST_HEARTS)
  arena.show("Heal", self.pos)
  return true
end

function on_late_update(dt)
  if health.current < last_health then
    safe_until = time.now + params.seconds_of_grace
  end
  model.active = time.now >= safe_until or time.now % 0.16 < 0.1
  anim.crossfade(model, distance(self.pos, last_position) > dt and "Run" or "Idle", 0.12)
  last_position, last_health = self.pos, health.current
end
