local yard = require("yard")
local case, check, near = yard.case, yard.check, yard.near

local function hinged(name, x, y, half_width, half_height)
  local node = yard.block(name, x, y, half_width, half_height, "dynamic")
  local body = node:get(yard.body)
  body.mass, body.lock_position = 1, true
  if not yard.is_flat then
    body.lock_rotation = { true, true, false }
  end
  return node, body
end

local function degrees(node)
  return node:rotation_degrees().z
end

for _, mass in ipairs({ 1, 70 }) do
  case("at " .. mass .. " kg it swings a flap open", function()
    yard.floor()
    local flap = hinged("Flap", 2, 3, 0.05, 2)
    local hero, body = yard.hero(0, 0)
    body.mass = mass
    yard.walk(body, 2, 60)
    check(degrees(flap) > 5, "the flap is at " .. degrees(flap))
    near(hero.pos.x, 2, 0.15)
  end)

  case("at " .. mass .. " kg it tips a seesaw, no faster than it would fall", function()
    local plank = hinged("Plank", 0, -0.1, 3, 0.1)
    local hero, body = yard.hero(2.4, 0, { mass = mass }, 0)
    wait(0.4)
    check(degrees(plank) < -8, "the plank is at " .. degrees(plank))
    check(hero.pos.y > 1 - 9.81 * 0.4 ^ 2 / 2 - 0.15, "it was flung to " .. hero.pos.y)
    check(body.grounded, "it has left the plank")
  end)
end

for _, weights in ipairs({ { 70, 40, -1 }, { 40, 70, 1 } }) do
  case("at " .. weights[1] .. " kg against a crate, the heavier sinks", function()
    local plank, plank_body = hinged("Plank", 0, -0.1, 3, 0.1)
    plank_body.mass = 10
    yard.block("Crate", -2, 0.3, 0.3, 0.3, "dynamic"):get(yard.body).mass = weights[2]
    local hero = yard.hero(2, 0, { mass = weights[1] }, 0)
    wait(0.6)
    check(degrees(plank) * weights[3] > 3, "the plank is at " .. degrees(plank))
    check((hero.pos.y - 1) * weights[3] > 0.1, "it is at " .. hero.pos.y)
  end)
end

case("a raft that floats sinks under it, as both would", function()
  local raft = yard.block("Raft", 0, -0.25, 2, 0.25, "dynamic")
  raft:set_component(yard.body, { mass = 30, gravity = false })
  local hero = yard.hero(0, 0, { mass = 10 }, 0)
  wait(1)
  near(raft:get(yard.body).velocity.y, -9.81 / 4, 0.1)
  near(hero.pos.y - raft.pos.y, 1.25, 0.02)
end)

case("at 70 kg it stands still on a stack of light crates, which then sleep", function()
  yard.floor()
  local top
  for level = 1, 2 do
    top = yard.block("Crate", 0, level - 0.5, 0.5, 0.5, "dynamic")
    top:get(yard.body).mass = 2
  end
  local hero = yard.hero(0.1, 2, { mass = 70 })
  wait(6)
  near(hero.pos, vec3(0.1, 3, 0), 0.06)
  near(top:get(yard.body).velocity, vec3(0, 0, 0), 0)
end)

case("it knocks up a box from below", function()
  yard.floor()
  local box = yard.block("Box", 0, 3, 0.5, 0.5, "dynamic")
  box:set_component(yard.body, { gravity = false, mass = 1 })
  local _, body = yard.hero(0, 0)
  yard.jump(body, 6)
  wait(0.5)
  check(box.pos.y > 4, "the box is at " .. box.pos.y)
end)

for _, kind in ipairs({ "kinematic", "static" }) do
  case("a " .. kind .. " wall presses it against a thin one, and never through", function()
    yard.floor()
    yard.block("Wall", 2.01, 2, 0.01, 2)
    local press = yard.block("Press", -2, 2, 0.1, 2, kind)
    local hero = yard.hero(0, 0)
    for _ = 1, 120 do
      press:translate(0.04, 0, 0)
      wait()
      check(hero.pos.x < 1.505 and hero.pos.y > 0.99, "it is at " .. tostring(hero.pos))
    end
  end)
end

case("a press from above does not drive it through a thin floor", function()
  yard.block("Floor", 0, -0.01, 9, 0.01)
  local press = yard.block("Press", 0, 3, 9, 0.1, "kinematic")
  local hero = yard.hero(0, 0)
  for _ = 1, 120 do
    press:translate(0, -0.04, 0)
    wait()
    check(hero.pos.y > 0.99, "it is at " .. tostring(hero.pos))
  end
end)

case("it rides a collider that is moved within a body", function()
  local frame = yard.block("Frame", 0, -9, 1, 1, "kinematic")
  local deck = yard.block("Deck", 0, -0.5, 3, 0.5)
  deck:set_parent(frame, true)
  local hero = yard.hero(0, 0)
  for _ = 1, 60 do
    deck:translate(0.03, 0, 0)
    frame:translate(0, 0.01, 0)
    wait()
  end
  near(hero.pos, vec3(1.8, 1.6, 0))
end)

if yard.is_flat then
  return
end

case("a door that swings shut does not bury it in a mesh", function()
  yard.floor()
  local wall = yard.block("Wall", -1.25, 1.5, 1, 1)
  wall:set_component("collider", { kind = "mesh", mesh = "cube.gltf" })
  wall:set_scale(0.5, 3, 20)
  local door = yard.block("Door", -0.9, 1.5, 0.01, 0.01, "kinematic")
  door:get("collider").collidable = false
  local leaf = yard.block("Leaf", 0.6, 1.5, 1, 1)
  leaf:get("collider").half_extents = vec3(1.5, 1.5, 0.06)
  leaf:set_parent(door, true)
  local hero = yard.hero(-0.4, 0, {}, 0)
  hero:translate(0, 0, -1.5)
  for tick = 1, 90 do
    door:set_rotation_degrees(0, math.min(90, 3 * tick), 0)
    wait()
    check(hero.pos.x > -0.505, "it is at " .. tostring(hero.pos))
  end
end)
