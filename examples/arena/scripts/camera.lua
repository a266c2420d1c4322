-- Follows this machine's hero, and shakes when that is hurt.

local arena = require("arena")

defaults = { distance = 21, stiffness = 5 }

local shake, last_health = 0, 0

function on_late_update(dt)
  local hero = arena.my_hero()
  if not hero then
    return
  end
  local health = hero:get("health").current
  shake, last_health = health < last_health and 0.4 or math.max(shake - dt, 0), health

  local wanted = hero.pos + vec3(0, 1, 0) - self:forward() * params.distance
  local jolt = vec3(math.sin(70 * time.now), math.cos(53 * time.now), 0) * shake * 20 * dt
  self.pos = self.pos:lerp(wanted, 1 - math.exp(-params.stiffness * dt)) + jolt
end
