-- `pairs`, in the order of ranking.lua. It goes through the keys that the table had when it was
-- called, so nothing that is cached here can show.

local errors = require("errors")
local maths = require("maths")
local new_table = require("table.new")
local ranking = require("ranking")

-- The parser makes a quicker loop for a function that is called `next`.
local next, rawget, rawequal, type = next, rawget, rawequal, type

local SMALL = 16 -- keys
local MOST_SHAPES = 20000

local order = {}

---@alias Step fun(subject: table, key: any): any, any

---@param keys any[]
---@return table<any, integer>
local function positions_of(keys)
  local positions = {}
  for position = 1, #keys do
    positions[keys[position]] = position
  end
  return positions
end

---It looks a key up only if another loop has used it since it gave that key.
---@param keys any[]
---@return Step
local function make_step(keys)
  local latest, positions, count = 0, nil, #keys
  return function(subject, key)
    local position = latest
    if rawequal(key, nil) then
      position = 0
    elseif not rawequal(keys[position], key) then
      positions = positions or positions_of(keys)
      position = positions[key] or count
    end
    position = position + 1
    local value = rawget(subject, keys[position])
    while rawequal(value, nil) and position < count do
      position = position + 1
      value = rawget(subject, keys[position])
    end
    if rawequal(value, nil) then
      return nil
    end
    latest = position
    return keys[position], value
  end
end

---@class Walk the keys that a table had
---@field keys any[] in order; loops that are under way hold this, so it is never changed
---@field is_listed table<any, true>
---@field step Step

---@type table<table, Walk>
local walks = setmetatable({}, { __mode = "kv" })
local NO_KEYS = {}
local no_step = make_step(NO_KEYS)

---Those of a walk's keys that the table still has, with some more in their places.
---@param walk Walk
---@param subject table
---@param kept integer how many it still has
---@param added any[] sorted
---@return any[]
local function merge(walk, subject, kept, added)
  local old, is_listed = walk.keys, walk.is_listed
  local keys, count, passed = new_table(kept + #added, 0), 0, 0
  for index = 1, #added + 1 do
    local stop = index <= #added and ranking.count_before(old, #old, added[index]) or #old
    for position = passed + 1, stop do
      local key = old[position]
      if rawequal(rawget(subject, key), nil) then
        is_listed[key] = nil
      else
        count = count + 1
        keys[count] = key
      end
    end
    if index <= #added then
      count, passed = count + 1, stop
      keys[count], is_listed[added[index]] = added[index], true
    end
  end
  return keys
end

---Only the keys that are new since the table's last walk are sorted.
---@param subject table
---@param walk Walk
local function bring_up_to_date(subject, walk)
  local is_listed, kept, added = walk.is_listed, 0, NO_KEYS
  for key in next, subject do
    if is_listed[key] then
      kept = kept + 1
    elseif added == NO_KEYS then
      added = { key }
    else
      added[#added + 1] = key
    end
  end
  if added == NO_KEYS and kept == #walk.keys then
    return
  end
  -- Memory may run out half-way.
  walks[subject] = nil
  ranking.sort(added)
  walk.keys = merge(walk, subject, kept, added)
  walk.step, walks[subject] = make_step(walk.keys), walk
end

-- Small tables with the same keys share a step, which a trie of their keys in LuaJIT's order finds.
-- So most calls neither sort nor allocate.
local STEP = {}
local shapes, shape_count = { [STEP] = no_step }, 0

---@param subject table
---@param walk Walk
local function learn_shape(subject, walk)
  if shape_count > MOST_SHAPES then
    shapes, shape_count = { [STEP] = no_step }, 0
  end
  local shape = shapes
  for key in next, subject do
    shape[key] = shape[key] or {}
    shape = shape[key]
  end
  shape[STEP], shape_count = walk.step, shape_count + #walk.keys
end

---@param subject table it is not empty
---@return Step
local function own_step(subject)
  local known = walks[subject]
  local walk = known or { keys = NO_KEYS, is_listed = {}, step = no_step }
  bring_up_to_date(subject, walk)
  local count = #walk.keys
  if not known and count > 0 and count <= SMALL and ranking.rank(walk.keys[count]) <= 3 then
    learn_shape(subject, walk)
  end
  return walk.step
end

---@param subject table
---@return boolean
local function is_plain_list(subject)
  local expected = 1
  for key in next, subject do
    if not rawequal(key, expected) then
      return false
    end
    expected = expected + 1
  end
  return true
end

---What stands for a table, such as a library or a live view, gives a copy to walk.
---@type (fun(value: any): table?)[]
order.copiers = {}

---@param value any
---@param name string
---@return table
function order.walkable(value, name)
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
    subject = order.walkable(subject, "pairs")
  end
  if not rawequal(rawget(subject, 1), nil) and is_plain_list(subject) then
    return next, subject, nil
  end
  local shape = shapes
  for key in next, subject do
    shape = shape[key]
    if not shape then
      break
    end
  end
  return shape and shape[STEP] or own_step(subject), subject, nil
end

return order
