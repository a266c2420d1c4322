local yard = require("yard")
local case, check, near = yard.case, yard.check, yard.near

case("it walks at its exact speed", function()
  yard.floor()
  local hero, body = yard.hero(0, 0)
  near(hero.pos, vec3(0, 1, 0))
  local height = hero.pos.y
  yard.walk(body, 3, 120, function()
    check(body.grounded, "it left the ground")
    near(hero.pos.y, height, 1e-3)
  end)
  near(hero.pos.x, 6, 1e-6)
  near(body.velocity.y, 0, 0)
  check(hero.state.touches == "+Floor", hero.state.touches)
end)

case("it crosses the seams of tiles", function()
  for x = 0, 9 do
    yard.block("Tile", x, -0.5, 0.5, 0.5)
  end
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 4, 120, function()
    check(body.grounded, "it left the ground")
    near(hero.pos.y, 1)
  end)
  near(hero.pos.x, 8, 1e-3)
end)

case("it comes out of a floor that it starts in", function()
  yard.floor()
  near(yard.hero(0, -0.3).pos, vec3(0, 1, 0))
end)

case("it turns about as it walks", function()
  yard.floor()
  local hero, body = yard.hero(0, 0)
  local degrees = 0
  yard.walk(body, 3, 60, function()
    degrees = 180 - degrees
    hero:set_rotation_degrees(0, degrees, 0)
    check(body.grounded, "it left the ground")
  end)
  near(hero.pos, vec3(3, 1, 0))
  check(hero.state.touches == "+Floor", hero.state.touches)
end)

case("it stands still on a dynamic box", function()
  yard.floor()
  local box = yard.block("Box", 0, 0.5, 1, 0.5, "dynamic")
  local hero, body = yard.hero(0, 1.5)
  wait(3)
  near(hero.pos, vec3(0, 2, 0), 0.02)
  near(box.pos, vec3(0, 0.5, 0))
  check(body.grounded and hero.state.touches == "+Box", hero.state.touches)
end)

case("it falls off an edge", function()
  yard.block("Floor", 0, -0.5, 1, 0.5)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 90)
  check(not body.grounded and hero.pos.y < -2, "it is still up")
  near(hero.pos.x, 4.5, 0.1)
  check(hero.state.touches == "+Floor-Floor", hero.state.touches)
end)

if yard.is_flat then
  return
end

for _, height in ipairs({ 0, 2 }) do
  case("it crosses terrain " .. height .. " high, and stands still on it", function()
    yard.hills(height)
    local hero, body = yard.hero(-12, terrain.height(-12, 0) + 0.4)
    yard.walk(body, vec3(4, 0, 1), 360, function()
      check(body.grounded, "it left the ground at " .. tostring(hero.pos))
      near(hero.pos.y - terrain.height(hero.pos.x, hero.pos.z), 1.15, 0.16)
    end)
    near(vec2(hero.pos.x, hero.pos.z), vec2(12, 6), 0.01)
    local rest = hero.pos
    yard.walk(body, 0, 300)
    near(hero.pos, rest, 2e-3)
    check(hero.state.touches == "+Hills", hero.state.touches)
  end)
end
