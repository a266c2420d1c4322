-- Bounces, sleep, seams and distance: where a library's own ways would show.

local yard = require("yard")
local once, check, near, sized = yard.once, yard.check, yard.near, yard.sized

local function ball(x, y, values, body)
  local node = yard.block("Ball", x, y, 0.25, 0.25, "dynamic")
  node:set_component(yard.collider, { kind = "ball", radius = 0.25 })
  node:set_component(yard.collider, values)
  node:set_component(yard.body, body or {})
  return node, node:get(yard.body)
end

for _, speed in ipairs({ 0.05, 0.4, 0.95, 30 }) do
  once("a ball on a floor bounces off a wall at " .. speed, function()
    yard.floor()
    yard.block("Wall", 0.8, 1, 0.5, 1)
    local _, body = ball(0, 0.25, { restitution = 1, friction = 0 })
    body.velocity = sized(speed, 0, 0)
    wait(0.1 / speed + 0.1)
    near(body.velocity, vec3(-speed, 0, 0), 0.02 * speed)
  end)
end

once("slow balls trade their speeds", function()
  local values = { restitution = 1, friction = 0 }
  local _, first = ball(0, 0, values, { gravity = false, velocity = sized(0.1, 0, 0) })
  local _, second = ball(0.6, 0, values, { gravity = false })
  wait(3)
  near(vec2(first.velocity.x, second.velocity.x), vec2(0, 0.1), 1e-3)
end)

once("bouncing balls come to rest, and a perfect one keeps its height", function()
  yard.floor()
  local bodies = {}
  for index, restitution in ipairs({ 0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9 }) do
    for level, height in ipairs({ 0.6, 1, 1.37 }) do
      local _, body = ball(4 * index + level - 20, height, { restitution = restitution })
      table.insert(bodies, body)
    end
  end
  local perfect, highest = ball(30, 2.25, { restitution = 1 }), 0
  wait(14)
  for index, body in ipairs(bodies) do
    check(body.velocity:length() == 0, index .. " still moves at " .. tostring(body.velocity))
  end
  for _ = 1, 90 do
    wait()
    highest = math.max(highest, perfect.pos.y)
  end
  near(highest, 2.25, 0.2)
end)

for _, restitution in ipairs({ 0, 0.5, 0.9 }) do
  once("a stack with a restitution of " .. restitution .. " falls asleep", function()
    yard.floor()
    local top
    for level = 1, 6 do
      top = yard.block("Box", 0, level - 0.5, 0.5, 0.5, "dynamic")
      top:get(yard.collider).restitution = restitution
    end
    wait(8)
    near(top.pos, vec3(0, 5.5, 0), 0.05)
    near(top:get(yard.body).velocity, vec3(0, 0, 0), 0)
  end)
end

once("what is slow but steady does not fall asleep", function()
  yard.floor()
  local drifter = ball(0, 9, {}, { gravity = false, velocity = sized(0.003, 0, 0) })
  local slider = ball(5, 0.25, { friction = 0 }, { velocity = sized(0.005, 0, 0) })
  local spinner = ball(9, 9, {}, { gravity = false })
  spinner:get(yard.body).angular_velocity = yard.is_flat and 0.01 or vec3(0, 0, 0.01)
  wait(10)
  near(vec3(drifter.pos.x, slider.pos.x, spinner:rotation_euler().z), vec3(0.03, 5.05, 0.1), 1e-3)
end)

local function tiles(body)
  local ground = yard.block("Ground", -9, -9, 1, 1, body)
  for x = -1, 20 do
    local tile = yard.block("Tile", x, -0.5, 0.5, 0.5)
    tile:set_parent(ground, true)
  end
end

for _, ground in ipairs({ "static", "kinematic" }) do
  for _, kind in ipairs({ "box", "ball", "capsule" }) do
    once("a " .. kind .. " slides and hops over the seams of " .. ground .. " tiles", function()
      tiles(ground)
      local bodies = {}
      for index, drop in ipairs({ 0, 0.4, 1.1, 2.3 }) do
        local node = yard.block("Slider", 2.13 * index, 0.4 + drop, 0.4, 0.4, "dynamic")
        node:set_component(yard.collider, { kind = kind, radius = 0.4, height = 0.8, friction = 0 })
        node:set_component(yard.body, { lock_rotation = true, velocity = sized(4, 0, 0) })
        bodies[index] = node:get(yard.body)
      end
      wait(1)
      for _ = 1, 90 do
        wait()
        for _, body in ipairs(bodies) do
          near(body.velocity, vec3(4, 0, 0), 0.05)
        end
      end
    end)
  end
end

once("a box slides down the seams of a wall that it is pressed to", function()
  for y = -12, 1 do
    yard.block("Tile", 1, y, 0.5, 0.5)
  end
  local box = yard.block("Box", 0, 0, 0.5, 0.5, "dynamic")
  box:set_component(yard.body, { lock_rotation = true, mass = 1 })
  box:get(yard.collider).friction = 0
  for _ = 1, 80 do
    box:apply_force(sized(20, 0, 0))
    wait()
  end
  near(box:get(yard.body).velocity, vec3(0, -9.81 * 80 / 60, 0), 0.05)
end)

for _, depth in ipairs({ 0, 0.03, 1 }) do
  once("a kerb that is sunk " .. depth .. " into the floor still stops a box", function()
    yard.floor()
    yard.block("Kerb", 2.5, (0.05 - depth) / 2, 0.5, (0.05 + depth) / 2)
    local box = yard.block("Box", 0, 0.5, 0.5, 0.5, "dynamic")
    box:set_component(yard.body, { lock_rotation = true, velocity = sized(2, 0, 0) })
    box:get(yard.collider).friction = 0
    wait(2)
    near(box.pos, vec3(1.5, 0.5, 0), 0.03)
  end)
end

once("the action may move far away, and back", function()
  for _, x in ipairs({ 1e5, -9e6, 0 }) do
    local floor = yard.block("Floor", x, -0.5, 9, 0.5)
    local gate = yard.block("Gate", x + 0.9, 0.5, 0.1, 0.5)
    gate:add("trigger")
    local node = ball(x, 1, { friction = 0 }, { velocity = sized(0.2, 0, 0) })
    node:attach_script("scripts/touches.lua")
    local fallen = ball(x + 50, 0, {}, { velocity = sized(0, -900, 0) })
    wait(5)
    near(node.pos, vec3(x + 1, 0.25, 0), 0.01)
    check(node.state.touches == "+Floor+Gate", node.state.touches)
    check(yard.raycast(vec3(x - 5, 9, 0), vec3(0, -1, 0)).node == floor, "a ray misses the floor")
    node:destroy()
    fallen:destroy()
    wait()
  end
end)

if yard.is_flat then
  return
end

once("a box slides over the seams of meshes, mirrored or not, and of boxes", function()
  for x = -1, 14 do
    local tile = yard.block("Tile", x, -0.5, 0.5, 0.5)
    if x % 4 > 0 then
      tile:set_component("collider", { kind = "mesh", mesh = "cube.gltf" })
      tile:set_scale(x % 4 == 2 and -1 or 1, 1, 4)
    end
  end
  local box = yard.block("Box", 0, 0.6, 0.4, 0.4, "dynamic")
  box:get("collider").friction = 0
  box:set_component("body", { lock_rotation = true, velocity = vec3(4, 0, 0) })
  wait(3)
  near(box.pos, vec3(12, 0.4, 0))
end)
