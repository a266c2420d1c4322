-- `next`, in an order that is the same in every process.
--
-- Nothing says when a table has gained a key, and looking takes as long as the table is large. So a
-- large one has a *tour*: its keys in the order of ranking.lua, and after them those that it was
-- found to have gained each time that `next` came to the end. That order shows, so a tour lasts as
-- long as its table has keys, whatever the collector does.

local order = require("order")
local ranking = require("ranking")

local next, rawget, rawequal, type, rank = next, rawget, rawequal, type, ranking.rank

local SMALL = 16 -- keys
local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

---@class Tour it keeps no object alive, and one that has been collected was no key any more
---@field keys table<integer, any>
---@field positions table<any, integer> for a key that has been dropped, that of the one before it
---@field first integer those before it have been seen to be gone
---@field last integer

---@type table<table, Tour>
local tours = setmetatable({}, WEAK_KEYS)

---The first key after `key`, by a scan; and whether the table was too large for one.
---@param subject table
---@param key any nil for the first of all
---@return any, boolean
local function scan(subject, key)
  local after_group, after_place, left = 0, 0, SMALL
  if not rawequal(key, nil) then
    after_group, after_place = rank(key)
  end
  local best, best_group, best_place = nil, 6, 0
  for other in next, subject do
    left = left - 1
    if left < 0 then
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

---@param tour Tour
---@param key any
---@return boolean
local function is_on(tour, key)
  local position = tour.positions[key]
  return position ~= nil and position >= tour.first and rawequal(tour.keys[position], key)
end

---A loop may still stand at a key that is dropped, and no key is added while it does.
---@param tour Tour
---@param subject table
local function drop_gone_keys(tour, subject)
  local keys, positions, last = setmetatable({}, WEAK_VALUES), setmetatable({}, WEAK_KEYS), 0
  for position = tour.first, tour.last do
    local key = tour.keys[position]
    if not rawequal(rawget(subject, key), nil) then
      last = last + 1
      keys[last] = key
    end
    if not rawequal(key, nil) then
      positions[key] = last
    end
  end
  tour.keys, tour.positions, tour.first, tour.last = keys, positions, 1, last
end

---Appends the keys that the table has gained.
---@param tour Tour
---@param subject table
---@return integer? position of the first of them
local function extend(tour, subject)
  local kept, added = 0, {}
  for key in next, subject do
    if is_on(tour, key) then
      kept = kept + 1
    else
      added[#added + 1] = key
    end
  end
  if #added == 0 then
    tours[subject] = kept > 0 and tour or nil
    return nil
  end
  ranking.sort(added)
  if 2 * kept <= tour.last then
    drop_gone_keys(tour, subject)
  end
  for index = 1, #added do
    local position = tour.last + 1
    tour.keys[position], tour.positions[added[index]] = added[index], position
    tour.last = position
  end
  return tour.last - #added + 1
end

---The first key from a position on that the table has.
---@param tour Tour
---@param subject table
---@param position integer
---@return integer?
local function find_from(tour, subject, position)
  local is_first = position <= tour.first
  position = is_first and tour.first or position
  while position <= tour.last and rawequal(rawget(subject, tour.keys[position]), nil) do
    position = position + 1
  end
  if is_first then
    tour.first = position
  end
  return position <= tour.last and position or extend(tour, subject)
end

---@param subject table
---@param key any
---@return any, any
return function(subject, key)
  if type(subject) ~= "table" then
    subject = order.walkable(subject, "next")
  end
  local tour = tours[subject]
  if not tour then
    local found, is_large = scan(subject, key)
    if not is_large then
      return found, (rawget(subject, found))
    end
    tour = { keys = {}, positions = {}, first = 1, last = 0 }
    extend(tour, subject)
    tours[subject] = tour
  elseif not tour.positions[key] and not rawequal(rawget(subject, key), nil) then
    extend(tour, subject)
  end
  local position = find_from(tour, subject, (tour.positions[key] or 0) + 1)
  key = position and tour.keys[position]
  return key, (rawget(subject, key))
end
