-- What rays and touches say.

local yard = require("yard")
local once, check, near, sized = yard.once, yard.check, yard.near, yard.sized

local DOWN = vec3(0, -1, 0)

local function part_of(node, name, x, y)
  local part = yard.block(name, 0, 0, 0.3, 0.3)
  part:set_parent(node)
  part:set_position(x, y, 0)
  return part
end

local function at(x)
  local hit = yard.raycast(vec3(x, 9, 0), DOWN)
  return hit and hit.node:name() .. "/" .. hit.collider:name() or "nothing"
end

local function same(got, wanted)
  check(got == wanted, tostring(got) .. " is not " .. wanted)
end

for _, kind in ipairs({ "static", "kinematic", "dynamic", "character" }) do
  once("a ray names the collider of a " .. kind .. " body, wherever that has been put", function()
    local node = yard.block("Body", 0, 0, 0.3, 0.3, kind)
    node:get(yard.body).gravity = false
    local arm = part_of(node, "Arm", 2, 0)
    wait()
    for round = 1, 3 do
      node:translate(10, 0, 0)
      same(at(10 * round - 10) .. " " .. at(10 * round), "nothing Body/Body")
      same(at(10 * round + round + 1), "Body/Arm")
      arm:translate(1, 0, 0)
      same(at(10 * round + round + 1) .. " " .. at(10 * round + round + 2), "nothing Body/Arm")
      wait()
    end
  end)
end

once("a ray between a move and its tick takes nothing from the move", function()
  local deck = yard.block("Deck", 0, -0.5, 4, 0.5, "kinematic")
  local box = yard.block("Box", 0, 0.5, 0.5, 0.5, "dynamic")
  wait(3)
  for _ = 1, 120 do
    deck:translate(1 / 60, 0, 0)
    at(0)
    wait()
  end
  near(box.pos.x, 1.9, 0.05)
end)

local function logged(node)
  node:attach_script("scripts/log.lua")
  return node
end

local function heard()
  wait()
  wait()
  local text = table.concat(game.state.log, ", ")
  game.state.log = {}
  return text
end

once("each trigger of a body is told, after the body, and not of that body", function()
  game.state.log = {}
  local hero = logged(yard.block("Hero", 0, 0, 0.5, 0.5, "kinematic"))
  local sword, aura = logged(part_of(hero, "Sword", 0.6, 0)), logged(part_of(hero, "Aura", 3, 0))
  sword:add("trigger")
  aura:add("trigger")
  same(heard(), "")
  local foe = yard.block("Foe", 3, 5, 0.5, 0.5, "kinematic")
  part_of(foe, "Foot", 0, -5)
  same(heard(), "Hero +Foe Aura Foot, Aura +Foe Aura Foot")
  sword:set_position(3, 0, 0)
  same(heard(), "Hero +Foe Sword Foot, Sword +Foe Sword Foot")
  aura.active = false
  same(heard(), "Hero -Foe Aura Foot, Aura -Foe Aura Foot")
  sword:destroy()
  same(heard(), "Hero -Foe Sword Foot, Sword -Foe Sword Foot")
end)

once("a body stays in a trigger for as long as any of its colliders does", function()
  game.state.log = {}
  local zone = logged(yard.block("Zone", 0, 0, 2, 2))
  zone:add("trigger")
  local node = yard.block("Body", 9, 0, 0.5, 0.5, "kinematic")
  local first = part_of(node, "First", -9, 0)
  same(heard(), "Zone +Body Zone First")
  local second = part_of(node, "Second", -8, 0)
  same(heard(), "")
  first:destroy()
  same(heard(), "")
  second:translate(5, 0, 0)
  same(heard(), "Zone -Body Zone Second")
end)

once("a collision names both colliders, also in its event", function()
  game.state.log = {}
  local level = yard.block("Level", 0, -9, 1, 1, "static")
  part_of(level, "Step", 0, 9)
  local node = logged(yard.block("Body", 0, 3, 0.5, 0.5, "dynamic"))
  node:get(yard.body).lock_rotation = true
  part_of(node, "Foot", 0, -2)
  wait(1)
  same(heard(), "Body +Level Foot Step")
  same(node.state.event, "Level Foot Step")
end)

for _, turned in ipairs({ "Hilt", "Arm" }) do
  once("a sword that swings past a foe within a tick hits it, by its " .. turned, function()
    game.state.log = {}
    local arm = yard.block("Arm", 0, 0, 0.1, 0.1, "kinematic")
    local hilt = arm:add_child("Hilt")
    local sword = logged(part_of(hilt, "Sword", 1.5, 0))
    sword:get(yard.collider).half_extents = sized(1.2, 0.03, 0.03)
    sword:add("trigger")
    yard.block("Foe", 2.2, 1.3, 0.1, 0.1)
    same(heard(), "")
    local node = turned == "Arm" and arm or hilt
    node:set_rotation_degrees(0, 0, 60)
    wait()
    same(heard(), "Sword +Foe Sword Foe, Sword -Foe Sword Foe")
    node:set_rotation_degrees(0, 0, 0)
    node:teleport(node.pos)
    same(heard(), "")
  end)
end

once("a fast body enters a thin trigger, wherever its ticks end", function()
  local zone = logged(yard.block("Zone", 0, 0, 0.01, 99))
  zone:add("trigger")
  for _, gap in ipairs({ 0, 1e-5, 2e-4, 9e-4, 0.002, 0.3 }) do
    game.state.log = {}
    local shot = yard.block("Shot", -2.11 - gap, 0, 0.1, 0.1, "dynamic")
    shot:set_component(yard.collider, { kind = "ball", radius = 0.1 })
    shot:set_component(yard.body, { gravity = false, velocity = sized(60, 0, 0) })
    wait(0.1)
    same(heard(), "Zone +Shot Zone Shot, Zone -Shot Zone Shot")
    shot:destroy()
  end
end)

for _, scale in ipairs({ vec3(-1, 1, 1), vec3(1, -1, 1), vec3(1, 1, -1), vec3(-1, -1, -1) }) do
  once("a body spins evenly under a parent of scale " .. tostring(scale), function()
    local parent = yard.block("Parent", 0, 50, 0.1, 0.1)
    parent:set_scale(scale)
    local node = part_of(parent, "Body", 5, 0)
    node:add(yard.body, { gravity = false }).angular_velocity = yard.is_flat and 2 or vec3(0, 0, 2)
    local hand = part_of(node, "Hand", 0, 0):add_child("Tip")
    hand:set_position(1, 2, 3)
    local start = hand:global_position() - node:global_position()
    for tick = 1, 200 do
      wait()
      local turn = quat.from_axis_angle(vec3(0, 0, 1), tick / 30)
      near(hand:global_position() - node:global_position(), turn * start, 1e-3)
    end
  end)
end

if not yard.is_flat then
  return
end

for _, top in ipairs({ 1, -1 }) do
  once("a ray hits a one-way platform only from its top, which is " .. top, function()
    local ledge = yard.block("Ledge", 0, 0, 2, 0.5)
    ledge:get("collider2d").one_way = true
    ledge:set_scale(1, top, 1)
    near(raycast2d(vec2(0, 5 * top), sized(0, -top)).point, vec2(0, 0.5 * top), 1e-9)
    check(not raycast2d(vec2(0, -5 * top), sized(0, top)), "it is hit from below")
    check(not raycast2d(vec2(-5, 0), sized(1, 0)), "it is hit from the side")
  end)
end
