local yard = require("yard")
local case, check, near = yard.case, yard.check, yard.near

---Moves a deck for 600 ticks, with the hero 2 m from its middle.
local function ride(move)
  local deck = yard.block("Deck", 0, -0.5, 4, 0.5, "kinematic")
  local hero, body = yard.hero(2, 0)
  local feet = vec3(0, -1, 0)
  local start = deck:to_local(hero.pos + feet)
  for tick = 1, 600 do
    move(deck, tick / 60)
    wait()
    check(body.grounded, "it left the deck in tick " .. tick)
  end
  near(deck:to_local(hero.pos + feet), start, 0.01)
  check(hero.state.touches == "+Deck", hero.state.touches)
end

case("it rides a deck that slides, sinks and turns", function()
  ride(function(deck, now)
    deck:set_position(3 * now, -0.5 - 2 * now, 0)
    deck:set_rotation_euler(0, yard.is_flat and 0 or now, 0)
  end)
end)

case("it rides a deck that shakes faster than it would fall", function()
  ride(function(deck, now)
    deck:set_position(2 * math.sin(3 * now), -0.5 + 3 * math.sin(4 * now), 0)
  end)
end)

case("it rides a deck that rocks", function()
  ride(function(deck, now)
    deck:set_rotation_degrees(0, 0, 15 * math.sin(now * math.pi))
  end)
end)

case("its own speed adds to the deck's", function()
  local deck = yard.block("Deck", 0, -0.5, 9, 0.5, "kinematic")
  local hero, body = yard.hero(0, 0)
  deck:translate(0.05, 0, 0)
  yard.walk(body, -1, 120, function()
    deck:translate(0.05, 0, 0)
  end)
  near(hero.pos, vec3(4, 1, 0))
end)

case("a wall holds it back on a sliding deck", function()
  local deck = yard.block("Deck", 0, -0.5, 9, 0.5, "kinematic")
  yard.block("Wall", 2, 2.1, 0.5, 2)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 0, 120, function()
    deck:translate(0.05, 0, 0)
  end)
  near(hero.pos, vec3(1, 1, 0), 0.02)
end)

case("a lift picks it up from the floor", function()
  yard.floor()
  local lift = yard.block("Lift", 0, -1, 2, 0.5, "kinematic")
  local hero, body = yard.hero(0, 0)
  for _ = 1, 60 do
    lift:translate(0, 0.05, 0)
    wait()
  end
  near(hero.pos, vec3(0, 3.5, 0))
  check(body.grounded, "it does not stand on the lift")
end)

for _, height in ipairs({ 3, 3.03, 3.06, 3.09 }) do
  case("it lands on a rising lift from " .. height, function()
    local hero, body = yard.hero(0, height + 2)
    local lift = yard.block("Lift", 0, -0.1, 2, 0.1, "kinematic")
    if yard.is_flat then
      lift:get("collider2d").one_way = true
    end
    yard.walk(body, 0, 60, function()
      lift:translate(0, 0.1, 0)
    end)
    wait()
    near(hero.pos, vec3(0, 7, 0))
    check(body.grounded and hero.state.touches == "+Lift", hero.state.touches)
  end)
end
