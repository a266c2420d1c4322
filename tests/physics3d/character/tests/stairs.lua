local yard = require("yard")
local case, check, near = yard.case, yard.check, yard.near

local function build(rise, tread, count, thickness)
  for stair = 1, count do
    local length = thickness and stair < count and tread / 2 or 20
    local half = thickness or rise / 2
    yard.block("Stair", 2 + stair * tread + length, stair * rise - half, length, half)
  end
end

local flights = { { 0.25, 0.2 }, { 0.2, 0.15 }, { 0.3, 0.1 }, { 0.29, 0.05 }, { 0.1, 0.04 } }

for _, stairs in ipairs(flights) do
  local rise, tread = stairs[1], stairs[2]
  for _, speed in ipairs({ 0.25, 1, 6 }) do
    case(("it takes stairs of %g by %g at %g, up and down"):format(rise, tread, speed), function()
      yard.floor()
      build(rise, tread, 8)
      local hero, body = yard.hero(0, 0)
      yard.walk(body, speed, 360 / speed, function()
        check(body.grounded, "it left the stairs at " .. tostring(hero.pos))
      end)
      near(hero.pos.y, 1 + 8 * rise, 0.02)
      near(hero.pos.x, 6, 0.6)
      yard.walk(body, -speed, 360 / speed)
      wait(1)
      near(hero.pos.y, 1, 0.02)
    end)
  end
end

case("it takes stairs with open risers", function()
  yard.floor()
  build(0.25, 0.2, 8, 0.02)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 120)
  near(hero.pos.y, 3, 0.02)
end)

case("it stands still on steep stairs", function()
  yard.floor()
  build(0.25, 0.15, 20)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 60)
  local rest = hero.pos
  check(rest.y > 2, "it has not climbed")
  yard.walk(body, 0, 120)
  near(hero.pos, rest, 1e-3)
end)

case("stairs whose rise is too high stop it", function()
  yard.floor()
  build(0.35, 0.2, 8)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 120)
  near(hero.pos.y, 1, 0.02)
end)
