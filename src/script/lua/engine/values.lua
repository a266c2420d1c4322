-- Lua values to and from rw_value, in the arena of the engine's call.

local errors = require("errors")
local ffi = require("ffi")
local guard = require("guard")
local handles = require("handles")
local maths = require("maths")
local native = require("native")
local order = require("order")

local istype, type = ffi.istype, type
local call, new_value, copy_text = native.call, native.new_value, native.copy_text
local Vec2, Vec3, Quat, Node = maths.Vec2, maths.Vec3, maths.Quat, handles.Node

local NULL, BOOL, INT, FLOAT, STRING, DATE, NODE, ARRAY, TABLE = 0, 1, 2, 3, 4, 5, 6, 7, 8
local DEEPEST = 100
local MOST_MEMBERS = 4000000

local values = {}

local members_left, is_lenient = 0, false

---@param container ffi.cdata*?
---@param key string?
---@param kind integer
---@return ffi.cdata*
local function add(container, key, kind)
  local made = new_value(call, container, key, key and #key or 0, kind)
  if made == nil then
    errors.raise("out of memory")
  end
  return made
end

---@param made ffi.cdata*
---@param tag string a constant, which the collector therefore keeps
---@param x number
---@param y number
---@param z number?
---@param w number?
local function fill_numbers(made, tag, x, y, z, w)
  made.kind, made.tag = ARRAY, tag
  add(made, nil, FLOAT).number = x
  add(made, nil, FLOAT).number = y
  if z then
    add(made, nil, FLOAT).number = z
  end
  if w then
    add(made, nil, FLOAT).number = w
  end
end

---@param number number
---@return boolean
local function is_whole(number)
  return number % 1 == 0
    and number >= -2 ^ 53
    and number <= 2 ^ 53
    and (number ~= 0 or 1 / number > 0)
end

---@param format string
---@param ... any
local function refuse(format, ...)
  if not is_lenient then
    errors.raise(format, ...)
  end
end

local fill

---At each depth, the table that is being converted.
---@type table<integer, table>
local ancestors = setmetatable({}, { __mode = "v" })

---@param subject table
---@param depth integer
---@return boolean
local function is_own_ancestor(subject, depth)
  for above = 1, depth - 1 do
    if rawequal(ancestors[above], subject) then
      return true
    end
  end
  ancestors[depth] = subject
  return false
end

---@param made ffi.cdata*
---@param subject table
---@param depth integer
local function fill_members(made, subject, depth)
  local count, largest = 0, 0
  for key in next, subject do
    count = count + 1
    largest = type(key) == "number" and key >= 1 and key % 1 == 0 and math.max(largest, key)
      or math.huge
  end
  members_left = members_left - count
  if is_own_ancestor(subject, depth) then
    return refuse("the table holds itself")
  elseif depth > DEEPEST then
    return refuse("the table is nested more than %d deep", DEEPEST)
  elseif members_left < 0 then
    return refuse("the table has more than %d values", MOST_MEMBERS)
  elseif count > 1000 and not is_lenient then
    guard.look()
  end
  made.kind = count > 0 and largest == count and ARRAY or TABLE
  for key, value in order.pairs(subject) do
    local kind = type(key)
    if made.kind == ARRAY then
      fill(add(made, nil, NULL), value, depth + 1)
    elseif kind == "string" then
      fill(add(made, key, NULL), value, depth + 1)
    elseif kind == "number" or kind == "boolean" then
      local member =
        add(made, kind == "number" and string.format("%.17g", key) or tostring(key), NULL)
      member.key_kind = kind == "boolean" and BOOL or is_whole(key) and INT or FLOAT
      fill(member, value, depth + 1)
    else
      refuse("a %s cannot be a key here", maths.type_of(key))
    end
  end
end

---@param made ffi.cdata*
---@param value any
---@param depth integer
function fill(made, value, depth)
  local kind = type(value)
  if kind == "number" and is_whole(value) then
    made.kind, made.integer = INT, value
  elseif kind == "number" then
    made.kind, made.number = FLOAT, value
  elseif kind == "string" then
    local text = copy_text(call, value, #value)
    members_left = members_left - #value / 256
    if text == nil then
      errors.raise("out of memory")
    end
    made.kind, made.text, made.count = STRING, text, #value
  elseif kind == "boolean" then
    made.kind, made.boolean = BOOL, value
  elseif kind == "table" then
    fill_members(made, value, depth)
  elseif istype(Vec3, value) then
    fill_numbers(made, "vec3", value.x, value.y, value.z)
  elseif istype(Vec2, value) then
    fill_numbers(made, "vec2", value.x, value.y)
  elseif istype(Quat, value) then
    fill_numbers(made, "quat", value.x, value.y, value.z, value.w)
  elseif istype(Node, value) then
    made.kind, made.node.index, made.node.generation = NODE, value._slot, value._generation
  elseif kind ~= "nil" then
    refuse("a %s cannot be passed to the engine here", maths.type_of(value))
  end
end

---Empties the arena: call it before the first `to_native` of a call.
function values.reset()
  native.reset_values(call)
end

---@param value any
---@param lenient boolean? what has no form in C becomes null, instead of an error
---@return ffi.cdata*
function values.to_native(value, lenient)
  members_left, is_lenient = MOST_MEMBERS, lenient == true
  local made = add(nil, nil, NULL)
  fill(made, value, 1)
  return made
end

---A list in which a nil keeps its place. What has no form in C becomes null.
---@param ... any
---@return ffi.cdata*
function values.list_to_native(...)
  members_left, is_lenient = MOST_MEMBERS, true
  local made = add(nil, nil, ARRAY)
  for index = 1, select("#", ...) do
    fill(add(made, nil, NULL), (select(index, ...)), 1)
  end
  return made
end

-- A colour or a vec4 is a list of four numbers that also answers to their names.
local channel_places = { r = 1, g = 2, b = 3, a = 4, x = 1, y = 2, z = 3, w = 4 }
local four_numbers = {
  __metatable = false,
  __index = function(list, key)
    return rawget(list, channel_places[key])
  end,
  __newindex = function(list, key, value)
    rawset(list, channel_places[key] or key, value)
  end,
}

---@param list any[]
---@param tag string
---@return any
local function by_tag(list, tag)
  local x, y, z = maths.parts(list)
  if tag == "vec3" and z then
    return (Vec3(x, y, z))
  elseif tag == "vec2" and x then
    return (Vec2(x, y))
  elseif tag == "quat" and maths.quat_parts(list) then
    return (Quat(maths.quat_parts(list)))
  end
  return (tag == "color" or tag == "vec4") and setmetatable(list, four_numbers) or list
end

---@param member ffi.cdata*
---@return any
local function key_of(member)
  local key = member.key_length > 0 and ffi.string(member.key, member.key_length)
    or ffi.string(member.key)
  if member.key_kind == BOOL then
    return key == "true"
  end
  local number = (member.key_kind == INT or member.key_kind == FLOAT) and tonumber(key)
  return number == number and number or key
end

---@param value ffi.cdata* may be NULL
---@return any
function values.from_native(value)
  local kind = value ~= nil and value.kind or NULL
  if kind == BOOL then
    return value.boolean
  elseif kind == INT then
    return (tonumber(value.integer))
  elseif kind == FLOAT then
    return value.number
  elseif kind == STRING or kind == DATE then
    return value.count > 0 and ffi.string(value.text, value.count) or ffi.string(value.text)
  elseif kind == NODE then
    return handles.of(value.node.index, value.node.generation)
  elseif kind == NULL then
    return nil
  end
  local result, count, member = {}, 0, value.first
  while member ~= nil do
    count = count + 1
    if kind == ARRAY then
      result[count] = values.from_native(member)
    else
      result[key_of(member)] = values.from_native(member)
    end
    member = member.next
  end
  return kind == ARRAY and value.tag ~= nil and by_tag(result, ffi.string(value.tag)) or result
end

return values
