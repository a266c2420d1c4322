-- What features build a game with, alike in 3D and 2D, and the record of what happens in it.
-- Places and directions are those of the site, which a run may mirror or put far away.

local run = require("run")

local world = {
  TICKS = 180,
  dice = require("dice")(run.seed),
  is_flat = run.seed % 2 == 1,
  tick = 0,
  hooks = { update = {}, timer = {}, tick = {}, late = {}, event = {}, test = {} },
  nodes = {},
}
world.body = world.is_flat and "body2d" or "body"
world.collider = world.is_flat and "collider2d" or "collider"

local site, followed, lines, touches, moments = nil, {}, {}, {}, {}

function world.open()
  site = scene.spawn({ name = "Site" })
  site:set_position(run.origin)
  site:set_scale(run.mirror)
  return site
end

---A direction of the site, in the world.
function world.along(x, y)
  x, y = x * run.mirror.x, y * run.mirror.y
  return world.is_flat and vec2(x, y) or vec3(x, y, 0)
end

function world.rise(body)
  return body.velocity.y * run.mirror.y
end

function world.node(parent, name, x, y)
  local node = scene.spawn({ name = name .. #world.nodes, parent = parent })
  node:set_position(x, y, 0)
  table.insert(world.nodes, node)
  return node
end

function world.box(parent, name, x, y, half_width, half_height, values)
  local node = world.node(parent, name, x, y)
  local half_depth = half_width > 2 and 3 or 0.5
  node:add(world.collider, values or {}).half_extents = world.is_flat
      and vec2(half_width, half_height)
    or vec3(half_width, half_height, half_depth)
  return node
end

function world.round(parent, name, x, y, kind, radius, values)
  local node = world.node(parent, name, x, y)
  node:add(world.collider, { kind = kind, radius = radius, height = 4 * radius })
  node:set_component(world.collider, values or {})
  return node
end

---Records the node in every tick. `kind` is "calm", or "chaos" where a pile may amplify rounding.
function world.follow(node, kind)
  table.insert(followed, { node = node, kind = kind, name = node:name() })
  if not node:script_path() then
    node:attach_script("scripts/actor.lua")
  end
  return node
end

function world.add_body(node, kind, values)
  local body = node:add(world.body, values)
  world.follow(node, kind)
  return body
end

---`hook` is a key of `world.hooks`.
function world.each(hook, act)
  table.insert(world.hooks[hook], act)
end

function world.call(hook, dt)
  for _, act in ipairs(world.hooks[hook]) do
    act(dt)
  end
end

function world.count_down(hook)
  local hold = world.hold
  if scene.paused and hold.hook == hook then
    hold.frames = hold.frames - 1
    scene.paused = hold.frames > 0
  end
end

function world.at(tick, act)
  world.each("tick", function()
    if world.tick == tick then
      act()
    end
  end)
end

---Leaves physics in this tick, although destruction waits for the end of the frame.
function world.remove(node)
  node.active = false
  node:destroy()
end

local function record(kind, key, ...)
  local numbers = string.rep(" %.17g", select("#", ...)):format(...)
  table.insert(lines, kind .. " " .. key .. numbers)
end

function world.note_touch(text)
  table.insert(touches, text)
end

---Something that happens once a frame at most. `kind` is "moment", or "lapse" for one that may be
---a frame off for each of three reasons.
function world.note_moment(kind, key)
  assert(not moments[key], key .. " happened twice")
  moments[key] = { kind, time.now }
end

function world.record_tick()
  table.sort(touches)
  for _, text in ipairs(touches) do
    record("touch", text .. "@" .. world.tick)
  end
  touches = {}
  for _, entry in ipairs(followed) do
    local node, key = entry.node, entry.name .. "@" .. world.tick
    if node:is_valid() and not node:is_destroying() then
      local place, turn = site:to_local(node:global_position()), node:rotation()
      local body = node:get(world.body)
      local velocity = vec3(body and body.velocity or 0)
      record(entry.kind, key, place.x, place.y, place.z)
      record("motion", key, turn.x, turn.y, turn.z, turn.w, velocity.x, velocity.y, velocity.z)
    end
  end
end

function world.print_record()
  for key, moment in pairs(moments) do
    record(moment[1], key, moment[2])
  end
  print(table.concat(lines, "\n"))
end

return world
