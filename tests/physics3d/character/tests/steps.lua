local yard = require("yard")
local case, check, near = yard.case, yard.check, yard.near

for _, speed in ipairs({ 0.5, 3, 12 }) do
  for _, height in ipairs({ 0.05, 0.2, 0.3 }) do
    case("it takes a step of " .. height .. " at " .. speed, function()
      yard.floor()
      yard.block("Step", 6, height / 2, 5, height / 2)
      local hero, body = yard.hero(0, 0)
      local function stays_grounded()
        check(body.grounded, "it left the ground at " .. tostring(hero.pos))
      end
      yard.walk(body, speed, 180 / speed, stays_grounded)
      near(hero.pos, vec3(3, 1 + height, 0), 0.02)
      yard.walk(body, -speed, 180 / speed, stays_grounded)
      near(hero.pos, vec3(0, 1, 0), 0.02)
    end)
  end

  for _, height in ipairs({ 0.33, 0.45, 0.8 }) do
    case("a step of " .. height .. " stops it at " .. speed, function()
      yard.floor()
      yard.block("Step", 6, height / 2, 5, height / 2)
      local hero, body = yard.hero(0, 0)
      yard.walk(body, speed, 180 / speed, function()
        near(hero.pos.y, 1, 0.02)
      end)
      near(hero.pos.x, 0.51, 0.03)
    end)
  end
end

case("it climbs stairs", function()
  yard.floor()
  for stair = 1, 8 do
    yard.block("Stair", 11 + stair * 0.3, stair * 0.2 - 0.1, 10, 0.1)
  end
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 120, function()
    check(body.grounded, "it left the ground at " .. tostring(hero.pos))
  end)
  near(hero.pos, vec3(6, 2.6, 0), 0.05)
end)

case("it takes no step that has no room above", function()
  yard.floor()
  yard.block("Step", 6, 0.125, 5, 0.125)
  yard.block("Ceiling", 0, 2.6, 20, 0.5)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 60)
  check(hero.pos.x < 0.8 and hero.pos.y < 1.1, "it came to " .. tostring(hero.pos))
end)
