local yard = require("yard")
local once, check, near, sized = yard.once, yard.check, yard.near, yard.sized

local function floating(x, y)
  local node = yard.block("Body", x, y, 0.5, 0.5, "dynamic")
  node:set_component(yard.body, { gravity = false, mass = 1 })
  return node, node:get(yard.body)
end

local function part_of(node, x, y, values)
  local part = yard.block("Part", 0, 0, 0.5, 0.5)
  part:set_parent(node)
  part:set_position(x, y, 0)
  part:set_component(yard.collider, values or {})
  part:get(yard.collider).half_extents = sized(0.5, 0.5, 0.5)
  return part
end

local changes = {
  mass = function(node, tick)
    node:get(yard.body).mass = 1 + tick * 1e-9
  end,
  friction = function(node, tick)
    node:get(yard.collider).friction = tick / 100
  end,
  form = function(node, tick)
    node:get(yard.collider).kind = ({ "box", "ball", "capsule" })[tick % 3 + 1]
  end,
  scale = function(node, tick)
    node:set_scale(1 + tick / 100)
  end,
  layer = function(node, tick)
    node.layer = tick % 2 == 0 and "Other" or "Default"
  end,
  parts = function(node, tick)
    node:children()[1].active = tick % 2 == 0
  end,
}

for name, change in pairs(changes) do
  once("a force outlives a change of " .. name, function()
    local node, body = floating(0, 0)
    part_of(node, 0, 0)
    for tick = 1, 60 do
      node:apply_force(sized(6, 0, 0))
      change(node, tick)
      wait()
    end
    near(body.velocity, vec3(6, 0, 0), 1e-3)
  end)

  once("a resting body stays in touch through a change of " .. name, function()
    yard.floor()
    local node = yard.block("Box", 0, 0.5, 0.5, 0.5, "dynamic")
    node:get(yard.body).lock_rotation = true
    node:get(yard.collider).height = 1
    part_of(node, 0, 0.5)
    node:attach_script("scripts/touches.lua")
    wait(0.5)
    for tick = 1, 60 do
      change(node, tick)
      wait()
    end
    near(node.pos, vec3(0, 0.5 * node:scale().y, 0), 0.03)
    check(node.state.touches == "+Floor", node.state.touches)
  end)
end

once("a body stays where it is when its centre of mass moves", function()
  local node, body = floating(0, 0)
  wait()
  local part = part_of(node, 100, 0)
  wait(0.2)
  near(node.pos, vec3(0, 0, 0), 1e-6)
  part:set_position(2, 0, 0)
  node:apply_impulse(sized(0, 1, 0), vec3(1, 0, 0))
  wait(1)
  near(node.pos, vec3(0, 1, 0), 1e-4)
  part:destroy()
  wait()
  node:apply_impulse(sized(0, 1, 0), node.pos + vec3(1, 0, 0))
  near(yard.is_flat and body.angular_velocity or body.angular_velocity.z, 6, 1e-6)
end)

once("a body that is pinned turns under a push at a point", function()
  local node, body = floating(0, 0)
  body.lock_position = true
  node:apply_force(sized(0, 10, 0), vec3(1, 0, 0))
  wait(1)
  near(node.pos, vec3(0, 0, 0), 1e-6)
  near(node:rotation_euler().z, 1, 0.01)
end)

once("each collider of a dynamic body has its own friction and restitution", function()
  yard.floor()
  local sled = yard.block("Sled", 0, 3, 0.5, 0.5, "dynamic")
  sled:get(yard.collider).friction = 1
  part_of(sled, 0, -2.5, { friction = 0 })
  sled:set_component(yard.body, { lock_rotation = true, velocity = sized(3, 0, 0) })
  local pogo = yard.block("Pogo", -5, 5, 0.5, 0.5, "dynamic")
  pogo:get(yard.body).lock_rotation = true
  part_of(pogo, 0, -2.5, { restitution = 1 })
  wait(2 * math.sqrt(4 / 9.81))
  near(pogo.pos.y, 5, 0.1)
  near(sled:get(yard.body).velocity.x, 3, 1e-3)
end)

once("a new friction holds at once, also for what sleeps", function()
  local ramp = yard.ramp(0, 20)
  local box = yard.block("Box", -0.5 * math.sin(math.rad(20)), 0.47, 0.5, 0.5, "dynamic")
  box:set_rotation_degrees(0, 0, 20)
  wait(4)
  near(box:get(yard.body).velocity, vec3(0, 0, 0), 0)
  ramp:get(yard.collider).friction = 0
  wait(1)
  near(box:get(yard.body).velocity:length(), 9.81 * math.sin(math.rad(20)), 0.1)
end)

once("a collider that is moved within a kinematic body pushes at its speed", function()
  local frame = yard.block("Frame", 0, -9, 1, 1, "kinematic")
  local piston = part_of(frame, -2, 9)
  local _, body = floating(0, 0)
  for _ = 1, 40 do
    wait()
    piston:translate(0.05, 0, 0)
  end
  near(body.velocity.x, 3, 0.3)
end)

once("a kinematic body tells its velocity", function()
  local node = yard.block("Deck", 0, 0, 1, 1, "kinematic")
  wait()
  node:translate(0.1, 0, 0)
  node:set_rotation_euler(0, 0, 0.05)
  wait()
  local body = node:get(yard.body)
  near(body.velocity, vec3(6, 0, 0), 1e-6)
  near(yard.is_flat and body.angular_velocity or body.angular_velocity.z, 3, 1e-4)
end)

for _, ground in ipairs({ "static", "kinematic", "dynamic" }) do
  yard.case("a body stays in touch with " .. ground .. " ground as it changes its kind", function()
    yard.floor()
    yard.block("Ground", 0, 0.5, 3, 0.5, ground)
    local hero, body = yard.hero(0, 1)
    for _, kind in ipairs({ "dynamic", "character", "dynamic", "character" }) do
      body.kind = kind
      wait(kind == "dynamic" and 3 or 0.5)
    end
    yard.check(hero.state.touches == "+Ground", hero.state.touches)
  end)
end
