-- Puts each row of the API table where scripts find it. A row without a C function has its
-- implementation here.

local bindings = require("bindings")
local bridge = require("bridge")
local chunks = require("chunks")
local errors = require("errors")
local events = require("events")
local ffi = require("ffi")
local handles = require("handles")
local library = require("library")
local instances = require("instances")
local maths = require("maths")
local modules = require("modules")
local native = require("native")
local order = require("order")
local printing = require("printing")
local sandbox = require("sandbox")
local timers = require("timers")
local tokens = require("tokens")
local views = require("views")

local istype, Node, globals = ffi.istype, handles.Node, sandbox.globals

---@type table<string, Library>
local libraries = {
  [""] = { members = globals, getters = {}, setters = {} },
  Node = { members = handles.methods, getters = handles.getters, setters = handles.setters },
}

---@param value any
---@return number x, number y, number z
local function place_of(value)
  return maths.vector(istype(Node, value) and handles.methods.global_position(value) or value)
end

local function distance(first, second, ...)
  if type(first) == "number" then
    return distance(maths.gather(3, first, second, ...))
  elseif type(second) == "number" then
    second = maths.gather(3, second, ...)
  end
  local ax, ay, az = place_of(first)
  local bx, by, bz = place_of(second)
  return (math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2 + (az - bz) ^ 2))
end

local function spawn(prefab, ...)
  local at, callback = maths.gather(3, ...)
  if type(at) == "function" then
    at, callback = nil, at
  elseif callback ~= nil and type(callback) ~= "function" then
    errors.raise("spawn: 'callback' must be a function, not %s", maths.type_of(callback))
  end
  local node = libraries.scene.members.spawn(prefab, at)
  if callback then
    callback(node)
  end
  return node
end

local game_state = {}

local function set_game_state(state)
  if type(state) ~= "table" then
    errors.raise("game.state: expected a table, not %s", maths.type_of(state))
  end
  game_state = state
end

---For a property, its getter and its setter.
---@type table<string, function|function[]>
local own_rows = {
  ["Node.is_valid"] = handles.is_valid,
  ["Node.state"] = { handles.state, handles.set_state },
  ["Node.transform"] = { views.transform, views.set_transform },
  ["Node.get"] = views.get,
  ["Node.add"] = views.add,
  ["Node.call"] = require("calls").call,
  ["scene.lighting"] = { views.lighting, views.set_lighting },
  ["game.state"] = {
    function()
      return game_state
    end,
    set_game_state,
  },
  ["timer.after"] = timers.after,
  ["timer.every"] = timers.every,
  ["events.emit"] = events.emit,
  ["events.on"] = events.on,
  ["quat.from_euler"] = maths.from_euler,
  ["quat.from_axis_angle"] = maths.from_axis_angle,
  [".vec2"] = maths.vec2,
  [".vec3"] = maths.vec3,
  [".quat"] = maths.quat,
  [".distance"] = distance,
  [".print"] = printing.print,
  [".require"] = modules.require,
  [".spawn"] = spawn,
  [".wait"] = timers.wait,
}

-- The members of these are part of their values' metatables.
local value_types =
  { vec2 = true, vec3 = true, quat = true, Transform = true, Timer = true, Subscription = true }

---@param into table<string, function>
---@param name string
---@param member function?
local function put(into, name, member)
  into[name], into[string.gsub(name, "_(%l)", string.upper)] = member, member
end

---@param entry Entry
local function install(entry)
  local run, write = own_rows[entry.owner .. "." .. entry.name], nil
  if entry.run then
    run, write = bindings.bind(entry)
  elseif type(run) == "table" then
    run, write = run[1], run[2]
  end
  assert(run, "Lua has no implementation of " .. entry.owner .. "." .. entry.name)
  libraries[entry.owner] = libraries[entry.owner] or { members = {}, getters = {}, setters = {} }
  local owner = libraries[entry.owner]
  put(entry.form == "property" and owner.getters or owner.members, entry.name, run)
  put(owner.setters, entry.name, write)
end

for _, entry in ipairs(bridge.api) do
  if entry.form == "method" and entry.run and entry.owner ~= "Node" then
    put(tokens.class(entry.owner).methods, entry.name, (bindings.bind(entry)))
  elseif entry.form == "function" or not value_types[entry.owner] then
    install(entry)
  end
end
for name, contents in order.pairs(libraries) do
  if name ~= "" and name ~= "Node" then
    contents.call = globals[name]
    globals[name] = library.seal(name, contents)
  end
end

globals.load, globals.loadstring = chunks.load, chunks.load

-- A position may be given as numbers, which the row's `at`, of many types, cannot say.
local spawn_at = libraries.scene.members.spawn
function libraries.scene.members.spawn(prefab, ...)
  return spawn_at(prefab, maths.gather(3, ...))
end

-- A running script's params live in Lua, so a copy of the component takes them from there.
local get_component = handles.methods.get_component
put(handles.methods, "get_component", function(node, key)
  local copy = get_component(node, key)
  for index, script in ipairs(copy and string.lower(key) == "script" and copy or {}) do
    local instance = instances.by_id[native.instance_at(native.host, node._slot, index - 1)]
    for name, value in pairs(instance and instance.params or {}) do
      script.params[name] = value
    end
  end
  return copy
end)

bindings.helpers.drain = instances.drain
bindings.helpers.place_of = handles.methods.global_position

---An argument as a value that C can take.
---@param value any
---@param name string
---@return any
function bindings.helpers.plain(value, name)
  if type(value) ~= "cdata" then
    return value
  elseif istype(Node, value) and not handles.is_alive(value) then
    handles.refuse(value, name)
  end
  return views.copy(value) or value
end
