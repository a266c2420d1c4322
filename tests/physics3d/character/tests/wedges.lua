-- What is pinned, locked, buried or carried.

local yard = require("yard")
local once, case, check, near, sized = yard.once, yard.case, yard.check, yard.near, yard.sized

local function crate(x, values, surface)
  local node = yard.block("Crate", x, 0.5, 0.5, 0.5, "dynamic")
  node:set_component(yard.body, values)
  node:set_component(yard.collider, surface or {})
  return node, node:get(yard.body)
end

local function lever()
  local node = yard.block("Lever", 0, 1, 3, 0.1, "dynamic")
  node:get(yard.body).lock_position = true
  return node, node:get(yard.body)
end

local function lowest_end(node)
  return node.pos.y - math.abs((node:rotation() * vec3(3, 0, 0)).y)
end

once("a body that is locked in place is stopped by the floor", function()
  yard.floor()
  local node, body = lever()
  body.angular_velocity = yard.is_flat and 1 or vec3(0, 0, 1)
  for _ = 1, 120 do
    wait()
    check(lowest_end(node) > 0.05, "its end is at " .. lowest_end(node))
  end
  near(node.pos, vec3(0, 1, 0), yard.is_flat and 0.005 or 0)
end)

once("a body that is locked in place is turned by a kinematic one", function()
  local node = lever()
  local piston = yard.block("Piston", 2, 0, 0.2, 0.5, "kinematic")
  for _ = 1, 60 do
    piston:translate(0, 1 / 60, 0)
    wait()
  end
  check(lowest_end(node) < 0.3, "its end is at " .. lowest_end(node))
end)

for _, restitution in ipairs({ 0, 0.5, 1 }) do
  for _, mass in ipairs({ 0.1, 5 }) do
    case(("a crate of %g kg and restitution %g is pinned"):format(mass, restitution), function()
      yard.floor()
      yard.block("Wall", 3.5, 5, 0.5, 5)
      local node, body = crate(2, { mass = mass }, { restitution = restitution })
      local _, hero = yard.hero(0, 0, { mass = 100 })
      yard.walk(hero, 6, 180, function()
        check(body.velocity:length() < 13, "it leaves at " .. tostring(body.velocity))
      end)
      near(node.pos, vec3(2.5, 0.5, 0), 0.2)
      near(body.velocity:length(), 0, 0.3)
      near(hero.velocity.x, 0, 0.3)
      local place = node.pos
      yard.walk(hero, 6, 180)
      near(node.pos, place, 0.003)
    end)
  end
end

once("a bouncy box in a tight slot gains no speed", function()
  for _, gap in ipairs({ 0, 0.004, 0.015, 0.05 }) do
    local y = 1000 * gap
    yard.block("Wall", -1 - gap, y, 0.5, 1.5)
    yard.block("Wall", 1 + gap, y, 0.5, 1.5):set_rotation_degrees(0, 0, 0.01)
    local node, body = crate(0, { gravity = false, velocity = sized(6, 0, 0) }, { restitution = 1 })
    node:set_position(0, y, 0)
    for _ = 1, 30 do
      wait()
      check(body.velocity:length() < 6.5, gap .. ": it goes at " .. tostring(body.velocity))
    end
  end
end)

case("its velocity is that of a heavy crate that it pushes", function()
  yard.floor()
  local _, body = crate(2, { mass = 10000 })
  local _, hero = yard.hero(0, 0, { mass = 80 })
  yard.walk(hero, 4, 60)
  near(body.velocity.x, 0, 0.01)
  near(hero.velocity.x, 0, 0.01)
end)

for _, place in ipairs({ vec2(0, -1), vec2(0.5, -1.4), vec2(5.1, 1), vec2(5.4, 0.5) }) do
  case("it comes out of flush blocks, from " .. tostring(place), function()
    for x = -4, 7 do
      for y = -3, x < 5 and -1 or 6 do
        yard.block("Tile", x + 0.5, y + 0.5, 0.5, 0.5)
      end
    end
    local hero, body = yard.hero(place.x, place.y, {}, 1)
    near(hero.pos.y, 1)
    near(hero.pos.x, math.min(place.x, 4), 0.5)
    check(body.grounded, "it does not stand")
  end)
end

case("one that is too tall for a tunnel does not come out on its roof", function()
  yard.floor()
  yard.block("Roof", 0, 1.5, 20, 0.1)
  local hero = yard.hero(0, -0.3, {}, 1)
  check(hero.pos.y < 1.4, "it is at " .. tostring(hero.pos))
end)

for _, kind in ipairs({ "character", "dynamic" }) do
  for _, slides in ipairs({ false, true }) do
    once("a kinematic child does not drive its " .. kind .. " parent", function()
      yard.floor()
      local node = yard.block("Parent", 0, 0.51, 0.5, 0.5, kind)
      local child = yard.block("Shield", 0.5, 0.6, 0.3, 0.3, "kinematic")
      local rim = yard.block("Rim", 0.4, 0.6, 0.2, 0.2)
      child:set_parent(node, true)
      rim:set_parent(child, true)
      for _ = 1, 60 do
        rim:translate(0, slides and 0.001 or 0, 0)
        wait()
      end
      near(node.pos, vec3(0, 0.5, 0), 0.02)
    end)
  end
end

once("a fast bolt hits a thin plank that is loose", function()
  for round = 1, 8 do
    local plank = yard.block("Plank", 10 + round / 7, 10 * round, 0.02, 1, "dynamic")
    plank:set_component(yard.body, { gravity = false, mass = 50 })
    local bolt = yard.block("Bolt", 0, 10 * round, 0.1, 0.1, "dynamic")
    bolt:set_component(yard.collider, { kind = "ball", radius = 0.05 })
    bolt:set_component(yard.body, { gravity = false, mass = 0.1, velocity = sized(80, 0, 0) })
    wait(0.3)
    check(bolt.pos.x < plank.pos.x, "it is at " .. tostring(bolt.pos))
  end
end)
