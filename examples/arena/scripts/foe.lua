-- Every kind of foe. On the server it makes for the nearest hero. Everywhere it flashes when hit.

local arena = require("arena")

defaults = { speed = 3, reach = 1.2, recoil = 7 }

local body, health = self:get("body"), self:get("health")
local material = self:add("material", { emissive = "#ffffff", emissive_strength = 0 })
local shove, last_health, age = vec3(0), health.current, 0

---@param way vec3 that the arrow flew
function strike(way)
  if health.current == 0 then
    return
  end
  shove, health.current = way * params.recoil, health.current - 1
  if health.current == 0 then
    arena.show("Pop", self.pos + vec3(0, 0.7, 0))
    events.emit("foe_down", { at = self.pos })
    self:destroy()
  end
end

function on_fixed_update(dt)
  if not net.is_server() then
    return
  end
  local hero, gap = arena.nearest("hero", self)
  local way = hero and arena.level(hero.pos - self.pos) or vec3(0)
  if gap < params.reach and health.current > 0 then
    hero:call("hurt")
    shove = way * -2 * params.recoil
  end
  -- Weaving takes it round whatever stands straight ahead.
  age, shove = age + dt, shove * math.exp(-6 * dt)
  local weave = way:cross(vec3(0, 0.35 * math.sin(params.speed * age), 0))
  body.velocity = (way + weave) * params.speed + shove + vec3(0, body.velocity.y, 0)
  arena.turn(self, way, 8 * dt)
end

function on_update(dt)
  local is_hit = health.current < last_health
  material.emissive_strength = is_hit and 0.6 or math.max(material.emissive_strength - 5 * dt, 0)
  last_health = health.current
end
