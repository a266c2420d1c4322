-- An order of keys that is the same in every process: numbers, then strings, false, true, nodes by
-- slot, and other objects as the heap has numbered them. LuaJIT's own order follows addresses and a
-- random seed.

local bridge = require("bridge")
local ffi = require("ffi")
local handles = require("handles")

local type, sort, floor, istype, Node = type, table.sort, math.floor, ffi.istype, handles.Node

local FEW = 16 -- keys, which are sorted without leaving compiled code

local ranking = {}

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
ranking.rank = rank

---How many keys of a sorted list come before one.
---@param keys any[]
---@param count integer the length of the list
---@param key any
---@return integer
local function count_before(keys, count, key)
  local group, place = rank(key)
  local low = 0
  while low < count do
    local middle = floor((low + count) / 2)
    local other_group, other_place = rank(keys[middle + 1])
    if other_group < group or other_group == group and other_place < place then
      low = middle + 1
    else
      count = middle
    end
  end
  return low
end
ranking.count_before = count_before

---Sorts each group apart, since `sort` is several times quicker without a function.
---@param keys any[]
local function sort_many(keys)
  local groups, keys_by_place = { {}, {}, {}, {}, {} }, { false, false, {}, {}, {} }
  for index = 1, #keys do
    local group, place = rank(keys[index])
    local places = groups[group]
    places[#places + 1] = place
    if group > 2 then
      keys_by_place[group][place] = keys[index]
    end
  end
  local count = 0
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
end

---@param keys any[]
function ranking.sort(keys)
  if #keys > FEW then
    return sort_many(keys)
  end
  for count = 1, #keys - 1 do
    local key = keys[count + 1]
    local before = count_before(keys, count, key)
    for index = count, before + 1, -1 do
      keys[index + 1] = keys[index]
    end
    keys[before + 1] = key
  end
end

return ranking
