local yard = require("yard")
local case, check, near = yard.case, yard.check, yard.near

-- How high the centre is over the ramp below it.
local function standing_height(shape, degrees)
  local angle = math.rad(degrees)
  return shape == "box" and 1 + 0.5 * math.tan(angle) or 0.5 + 0.5 / math.cos(angle)
end

for _, degrees in ipairs({ 10, 30, 44 }) do
  case("it walks up and down " .. degrees .. " degrees, and stands still", function(shape)
    yard.floor()
    yard.ramp(2, degrees)
    local hero, body = yard.hero(0, 0)
    local function stays_grounded()
      check(body.grounded, "it left the ground at " .. tostring(hero.pos))
    end
    yard.walk(body, 3, 120, stays_grounded)
    near(hero.pos.x, 6, 1e-3)
    near(hero.pos.y, 4 * math.tan(math.rad(degrees)) + standing_height(shape, degrees), 0.02)
    local rest = hero.pos
    yard.walk(body, 0, 300, stays_grounded)
    near(hero.pos, rest, 1e-3)
    yard.walk(body, -6, 60, stays_grounded)
    near(hero.pos, vec3(0, 1, 0))
  end)
end

for _, degrees in ipairs({ 47, 60, 80 }) do
  case("it cannot climb " .. degrees .. " degrees", function()
    yard.floor()
    yard.ramp(2, degrees)
    local hero, body = yard.hero(0, 0)
    yard.walk(body, 3, 120, function()
      near(hero.pos.y, 1, 0.02)
      check(body.grounded, "it left the ground")
    end)
    for _ = 1, 4 do
      yard.jump(body, body.grounded and 4 or body.velocity.y)
      yard.walk(body, 3, 90)
    end
    near(hero.pos.y, 1, 0.02)
  end)

  case("it slides down " .. degrees .. " degrees", function(shape)
    yard.floor()
    yard.ramp(2, degrees)
    local x = 2 + 6 / math.tan(math.rad(degrees))
    local hero, body = yard.hero(x, 5.1 + standing_height(shape, degrees))
    check(not body.grounded, "it stands on the ramp")
    yard.walk(body, 0, 120)
    near(hero.pos.y, 1, 0.02)
    check(body.grounded, "it does not stand on the floor")
  end)
end

case("max_slope lets it climb more", function(shape)
  yard.floor()
  yard.ramp(2, 60)
  local hero, body = yard.hero(0, 0)
  body.max_slope = 65
  yard.walk(body, 2, 120)
  near(hero.pos, vec3(4, 2 * math.sqrt(3) + standing_height(shape, 60), 0), 0.03)
end)

case("it stands between two steep sides", function()
  yard.ramp(0, 60)
  yard.ramp(0, -60)
  local _, body = yard.hero(0, 1.2)
  wait(1)
  check(body.grounded, "it is still falling")
end)
