-- Builds the same courses in 3D or in 2D, by the scene that is running. They run along +X, from a
-- floor whose top is at y = 0.

local yard = {}

yard.is_flat = scene.current() == "flat"
yard.body = yard.is_flat and "body2d" or "body"

yard.collider = yard.is_flat and "collider2d" or "collider"
yard.raycast = yard.is_flat and raycast2d or raycast

local collider = yard.collider
local course, title, shape

local function sized(x, y, z)
  return yard.is_flat and vec2(x, y) or vec3(x, y, z)
end

yard.sized = sized

local function place(name, x, y)
  local node = scene.spawn({ name = name, parent = course })
  node:set_position(x, y, 0)
  return node
end

---A block by its centre and half its size; static unless a body is given.
function yard.block(name, x, y, half_width, half_height, body)
  local node = place(name, x, y)
  local half_depth = body == "dynamic" and 0.5 or 20
  node:add(collider, { half_extents = sized(half_width, half_height, half_depth) })
  if body then
    node:add(yard.body, body)
  end
  return node
end

function yard.floor()
  return yard.block("Floor", 0, -0.5, 40, 0.5)
end

---Rolling terrain in 3D, 32 m square. At a height of 2 its steepest is under 30 degrees.
function yard.hills(height)
  local node = place("Hills", 0, 0)
  node:add("terrain", { heights = "hills.png", size = vec2(32, 32), height = height })
end

---A ramp whose top passes through (x, 0), and rises toward +X.
function yard.ramp(x, degrees)
  local angle = math.rad(degrees)
  local node = yard.block("Ramp", x + 0.5 * math.sin(angle), -0.5 * math.cos(angle), 30, 0.5)
  node:set_rotation_degrees(0, 0, degrees)
  return node
end

---A character 1 wide and 2 high, by the place of its feet, after half a second to settle.
function yard.hero(x, y, values, seconds)
  local node = place("Hero", x, y + 1)
  node:add(collider, { kind = shape, half_extents = sized(0.5, 1, 0.5) })
  node:attach_script("scripts/touches.lua")
  local body = node:add(yard.body, "character")
  node:set_component(yard.body, values or {})
  wait(seconds or 0.5)
  return node, body
end

---Drives it as a game does, and calls `each_tick` after every tick.
function yard.walk(body, velocity, ticks, each_tick)
  velocity = type(velocity) == "number" and vec3(velocity, 0, 0) or velocity
  for _ = 1, ticks do
    body.velocity = sized(velocity.x, body.velocity.y, velocity.z)
    wait()
    if each_tick then
      each_tick()
    end
  end
end

function yard.jump(body, speed)
  body.velocity = sized(body.velocity.x, speed, 0)
end

function yard.check(holds, what)
  if not holds then
    error(string.format("%s, as a %s: %s", title, shape, what), 2)
  end
end

function yard.near(got, wanted, slack)
  local gap = type(got) == "number" and math.abs(got - wanted) or distance(got, wanted)
  if gap ~= gap or gap > (slack or 0.015) then
    local what = tostring(got) .. " is not " .. tostring(wanted)
    error(string.format("%s, as a %s: %s", title, shape, what), 2)
  end
end

---Runs a case on an empty course.
function yard.once(name, run, kind)
  title, shape = name, kind or "box"
  course = scene.spawn({ name = "Course" })
  run(shape)
  course:destroy()
  wait()
end

---The same, for a character that is a capsule and for one that is a box.
function yard.case(name, run)
  yard.once(name, run, "capsule")
  yard.once(name, run, "box")
end

return yard
