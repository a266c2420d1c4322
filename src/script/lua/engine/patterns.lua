-- The functions of the string library that take patterns, on the interruptible matcher. All but
-- `gsub` search through the FFI, so that the JIT compiles the loop around them.

local bridge = require("bridge")
local errors = require("errors")
local ffi = require("ffi")
local guard = require("guard")
local maths = require("maths")
local native = require("native")

local type, sub, floor, min = type, string.sub, math.floor, math.min
local try_search, state = native.rw_lua_try_search, ffi.cast("rw_lua_search *", bridge.search)
local search_with_looks, gsub = bridge.make_patterns(guard.look)

-- As patterns.h has them.
local AS_PATTERN, UNANCHORED, AS_TEXT, AS_EITHER = 0, 1, 2, 3
local POSITION = -2

local patterns = { gsub = gsub }

---@param value any
---@param position integer
---@param name string
---@return string
local function as_text(value, position, name)
  if type(value) == "string" then
    return value
  elseif type(value) ~= "number" then
    local kind = maths.type_of(value)
    errors.raise("bad argument #%d to '%s' (string expected, got %s)", position, name, kind)
  end
  return (tostring(value))
end

---@param text string
---@param first any
---@param name string
---@return integer
local function offset_of(text, first, name)
  if first == nil then
    return 0
  end
  local position = (type(first) == "number" or type(first) == "string") and tonumber(first)
    or errors.raise("bad argument #3 to '%s' (number expected, got %s)", name, maths.type_of(first))
  local offset = position < 0 and #text + position or position - 1
  return offset > 0 and min(floor(offset), #text) or 0
end

---@param text string
---@param pattern string
---@param offset integer
---@param manner integer
---@return boolean is_found
local function search(text, pattern, offset, manner)
  if not try_search(state, text, #text, pattern, #pattern, offset, manner) then
    search_with_looks(text, pattern, offset, manner)
  end
  return state.stop >= 0
end

---Those of the latest search, from one on.
---@param text string
---@param index integer from 0
---@return string|integer ...
local function captures(text, index)
  local start, length = state.captures[index].start, state.captures[index].length
  local capture = length == POSITION and start + 1 or sub(text, start + 1, start + length)
  if index + 1 < state.count then
    return capture, captures(text, index + 1)
  end
  return capture
end

function patterns.find(text, pattern, first, is_plain)
  text, pattern = as_text(text, 1, "find"), as_text(pattern, 2, "find")
  local manner = is_plain and AS_TEXT or AS_EITHER
  if not search(text, pattern, offset_of(text, first, "find"), manner) then
    return nil
  elseif state.count == 0 then
    return state.start + 1, state.stop
  end
  return state.start + 1, state.stop, captures(text, 0)
end

function patterns.match(text, pattern, first)
  text, pattern = as_text(text, 1, "match"), as_text(pattern, 2, "match")
  if not search(text, pattern, offset_of(text, first, "match"), AS_PATTERN) then
    return nil
  end
  return captures(text, 0)
end

function patterns.gmatch(text, pattern)
  text, pattern = as_text(text, 1, "gmatch"), as_text(pattern, 2, "gmatch")
  local offset = 0
  return function()
    if offset <= #text and search(text, pattern, offset, UNANCHORED) then
      offset = state.stop == state.start and state.stop + 1 or state.stop
      return captures(text, 0)
    end
  end
end

return patterns
