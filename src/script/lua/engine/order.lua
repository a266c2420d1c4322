-- `pairs` and `next` in an order that is the same in every process: numbers, then strings, false,
-- true, nodes by slot, and other objects as the heap has numbered them. LuaJIT's own order follows
-- addresses and a random seed.

local bridge = require("bridge")
local errors = require("errors")
local ffi = require("ffi")
local handles = require("handles")
local maths = require("maths")

local raw_next, rawget, type, sort, istype, Node =
  next, rawget, type, table.sort, ffi.istype, handles.Node

local SMALL = 16 -- keys
local MOST_SHAPES = 20000
local MOST_WALKS = 8

local order = {}

---The heap's numbers of the objects that have been keys, since asking for one leaves compiled code.
---@type table<any, integer>
local serials = setmetatable({}, { __mode = "k" })

---@param key any
---@return integer group
---@return number|string place within it
local function rank(key)
  local kind = type(key)
  if kind == "number" then
    return 1, key
  elseif kind == "string" then
    return 2, key
  elseif kind == "boolean" then
    return 3, key and 1 or 0
  elseif istype(Node, key) then
    return 4, key._slot * 2 ^ 26 + key._generation % 2 ^ 26
  end
  if not serials[key] then
    serials[key] = bridge.serial_of(key)
  end
  return 5, serials[key]
end

---Sorts each group apart, since `sort` is several times quicker without a function.
---@param subject table
---@return any[]
local function sorted_keys(subject)
  local groups, keys_by_place = { {}, {}, {}, {}, {} }, { false, false, {}, {}, {} }
  for key in raw_next, subject do
    local group, place = rank(key)
    local places = groups[group]
    places[#places + 1] = place
    if group > 2 then
      keys_by_place[group][place] = key
    end
  end
  local keys, count = {}, 0
  for group = 1, #groups do
    local places, key_at = groups[group], keys_by_place[group]
    sort(places)
    for index = 1, #places do
      count = count + 1
      if key_at then
        keys[count] = key_at[places[index]]
      else
        keys[count] = places[index]
      end
    end
  end
  return keys
end

---@class Walk the keys that a table had, in order
---@field keys any[]
---@field positions table<any, integer>
---@field step fun(subject: table, key: any): any, any

---@param subject table
---@return Walk
local function new_walk(subject)
  local keys, positions = sorted_keys(subject), {}
  for position = 1, #keys do
    positions[keys[position]] = position
  end
  local function step(walked, key)
    local position = key == nil and 1 or (positions[key] or #keys) + 1
    key = keys[position]
    local value = rawget(walked, key)
    if value ~= nil then
      return key, value
    elseif key ~= nil then
      return step(walked, key)
    end
    return nil
  end
  return { keys = keys, positions = positions, step = step }
end

-- Small tables with the same keys share a walk, which a trie of their keys in LuaJIT's order finds.
-- So most calls neither sort nor allocate.
local WALK = {}
local shapes, shape_count = {}, 0

---@type table<table, Walk>
local large_walks = setmetatable({}, { __mode = "kv" })

---@param subject table
---@return Walk
local function checked_walk(subject)
  local walk = large_walks[subject]
  if walk then
    local positions, count = walk.positions, 0
    for key in raw_next, subject do
      count = positions[key] and count + 1 or -math.huge
    end
    if count * 2 >= #walk.keys then
      return walk
    end
  end
  walk = new_walk(subject)
  large_walks[subject] = walk
  return walk
end

---@param subject table
---@return Walk
local function learn_shape(subject)
  local count = 0
  for key in raw_next, subject do
    count = count + 1
    if count > SMALL or rank(key) > 3 then
      return checked_walk(subject)
    end
  end
  if shape_count > MOST_SHAPES then
    shapes, shape_count = {}, 0
  end
  local shape = shapes
  for key in raw_next, subject do
    shape[key] = shape[key] or {}
    shape = shape[key]
  end
  shape[WALK], shape_count = new_walk(subject), shape_count + count
  return shape[WALK]
end

---@param subject table
---@return boolean
local function is_plain_list(subject)
  local expected = 1
  for key in raw_next, subject do
    if key ~= expected then
      return false
    end
    expected = expected + 1
  end
  return true
end
order.is_plain_list = is_plain_list

---What stands for a table, such as a library or a live view, gives a copy to walk.
---@type (fun(value: any): table?)[]
order.copiers = {}

---@param value any
---@param name string
---@return table
local function walkable(value, name)
  for _, copy in ipairs(order.copiers) do
    local subject = copy(value)
    if subject then
      return subject
    end
  end
  return errors.raise(
    "bad argument #1 to '%s' (table expected, got %s)",
    name,
    maths.type_of(value)
  )
end

---@param subject table
---@return function, table, nil
function order.pairs(subject)
  if type(subject) ~= "table" then
    subject = walkable(subject, "pairs")
  end
  if rawget(subject, 1) ~= nil and is_plain_list(subject) then
    return raw_next, subject, nil
  end
  local shape = shapes
  for key in raw_next, subject do
    shape = shape[key]
    if not shape then
      break
    end
  end
  return (shape and shape[WALK] or learn_shape(subject)).step, subject, nil
end

---The first key after `key`, by a scan; and whether the table was too large to finish one.
---@param subject table
---@param key any nil for the first of all
---@param most number
---@return any, boolean
local function scan(subject, key, most)
  local after_group, after_place = 0, 0
  if key ~= nil then
    after_group, after_place = rank(key)
  end
  local best, best_group, best_place = nil, 6, 0
  for other in raw_next, subject do
    most = most - 1
    if most < 0 then
      return nil, true
    end
    local group, place = rank(other)
    if
      (group > after_group or group == after_group and place > after_place)
      and (group < best_group or group == best_group and place < best_place)
    then
      best, best_group, best_place = other, group, place
    end
  end
  return best, false
end

-- The large tables that `next` is going through. These are dropped at fixed times, and not by the
-- collector, whose timing must not show.
---@type table<table, Walk>
local open_walks, open_count = {}, 0

function order.close_walks()
  if open_count > 0 then
    open_walks, open_count = {}, 0
  end
end

---@param subject table
---@param key any
---@return any, any
function order.next(subject, key)
  if type(subject) ~= "table" then
    subject = walkable(subject, "next")
  end
  if key == nil then
    open_walks[subject] = nil
  end
  local walk = open_walks[subject]
  if not walk then
    local found, is_large = scan(subject, key, key == nil and math.huge or SMALL)
    if not is_large then
      return found, rawget(subject, found)
    elseif open_count >= MOST_WALKS then
      order.close_walks()
    end
    walk = checked_walk(subject)
    open_walks[subject], open_count = walk, open_count + 1
  end
  if walk.positions[key] then
    return walk.step(subject, key)
  end
  local found = scan(subject, key, math.huge)
  return found, rawget(subject, found)
end

return order
