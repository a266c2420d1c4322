local yard = require("yard")
local case, check, near = yard.case, yard.check, yard.near

case("a wall stops it at any speed", function()
  yard.floor()
  yard.block("Wall", 3.01, 5, 0.01, 5)
  local hero, body = yard.hero(0, 0)
  for _, speed in ipairs({ 3, 100 }) do
    yard.walk(body, speed, 90)
    near(hero.pos, vec3(2.5, 1, 0), 0.02)
    near(body.velocity.x, 0, 1e-3)
    check(body.grounded, "it left the ground")
  end
  check(hero.state.touches == "+Floor+Wall", hero.state.touches)
  yard.walk(body, -3, 60)
  near(hero.pos.x, -0.5)
end)

case("it falls freely while it presses on a wall", function()
  yard.block("Wall", 1, 0, 0.5, 50)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 30)
  near(hero.pos, vec3(0, 1 - 9.81 * 61 / 120, 0), 0.02)
end)

case("it pushes a box", function()
  yard.floor()
  local box = yard.block("Box", 2, 0.5, 0.5, 0.5, "dynamic")
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 2, 180)
  near(hero.pos, vec3(6, 1, 0), 0.35)
  near(box.pos, vec3(hero.pos.x + 1, 0.5, 0), 0.1)
end)

case("a far heavier box stops it", function()
  yard.floor()
  yard.block("Box", 2, 0.5, 0.5, 0.5, "dynamic"):get(yard.body).mass = 1000
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 2, 180)
  near(hero.pos, vec3(1, 1, 0), 0.05)
end)

case("a box on its head does not move it", function()
  yard.floor()
  local hero = yard.hero(0, 0)
  local rest = hero.pos
  local box = yard.block("Box", 0, 4, 0.5, 0.5, "dynamic")
  box:get(yard.body).lock_rotation = true
  for _ = 1, 180 do
    wait()
    near(hero.pos, rest, 1e-3)
  end
  near(box.pos.y, 2.5, 0.03)
end)

case("a kinematic wall pushes it", function()
  yard.floor()
  local wall = yard.block("Wall", -2, 2, 0.5, 2, "kinematic")
  local hero, body = yard.hero(0, 0)
  for _ = 1, 120 do
    wall:translate(0.05, 0, 0)
    wait()
    check(body.grounded, "it left the ground")
  end
  near(hero.pos, vec3(5, 1, 0), 0.02)
  check(hero.state.touches == "+Floor+Wall", hero.state.touches)
end)

case("another character stops it", function()
  yard.floor()
  local other = yard.hero(3, 0)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, 3, 90)
  near(hero.pos, vec3(2, 1, 0), 0.02)
  near(other.pos, vec3(3, 1, 0))
end)

if yard.is_flat then
  return
end

case("it slides along a wall into a corner", function()
  yard.floor()
  yard.block("Wall", 2, 2, 0.5, 2)
  local far = yard.block("Far", 0, 2, 0.5, 2)
  far:set_position(0, 2, 6)
  far:set_rotation_degrees(0, 90, 0)
  local hero, body = yard.hero(0, 0)
  yard.walk(body, vec3(3, 0, 2), 120)
  near(hero.pos, vec3(1, 1, 4), 0.02)
  yard.walk(body, vec3(3, 0, 2), 120)
  near(hero.pos, vec3(1, 1, 5), 0.02)
end)

case("it comes to rest in a sharp corner", function()
  yard.floor()
  for _, degrees in ipairs({ -70, 70 }) do
    yard.block("Wall", 8, 2, 0.01, 2):set_rotation_degrees(0, degrees, 0)
  end
  local hero, body = yard.hero(0, 0)
  yard.walk(body, vec3(3, 0, 0.5), 180)
  local rest = hero.pos
  check(rest.x > 5.9 and rest.x < 6.6, "it stopped at " .. rest.x)
  yard.walk(body, vec3(3, 0, 0.5), 60, function()
    near(hero.pos, rest, 2e-3)
  end)
end)
