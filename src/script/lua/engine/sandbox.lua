-- The part of Lua's own library that scripts get. Nothing in it reaches a file, native code or
-- bytecode, and whatever could run long without script code looks at the guard.

local errors = require("errors")
local guard = require("guard")
local library = require("library")
local native = require("native")
local order = require("order")

local host, memory, look = native.host, native.memory, guard.look
local type, select, floor = type, select, math.floor

local LARGE = 10000 -- elements or bytes, past which one call is worth a look

---@param source table
---@param names string
---@return table
local function pick(source, names)
  local picked = {}
  for name in names:gmatch("%S+") do
    picked[name] = assert(source[name], name)
  end
  return picked
end

local globals = pick(
  _G,
  [[_VERSION assert error getmetatable ipairs rawequal rawget rawset select setmetatable tonumber
    type unpack]]
)
globals.pairs, globals.next = order.pairs, require("tours")

---Lua's own would jump to itself for ever as a `__tostring`, where this overflows the stack.
function globals.tostring(...)
  return (tostring(...))
end

---@param is_fine boolean
---@param ... any
---@return boolean, any ...
local function pass_on(is_fine, ...)
  if is_fine then
    return true, ...
  end
  guard.raise_if_tripped()
  return false, errors.relocate((...))
end

function globals.pcall(...)
  return pass_on(pcall(...))
end

function globals.xpcall(...)
  return pass_on(xpcall(...))
end

function globals.collectgarbage(action)
  if action == "count" then
    return collectgarbage("count")
  elseif action == nil or action == "collect" or action == "step" then
    collectgarbage(action or "collect")
    look()
  end
  return 0
end

local safe_math = pick(
  math,
  [[abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log log10 max min
    modf pi pow rad sin sinh sqrt tan tanh]]
)

function safe_math.random(low, high)
  local fraction = native.rw_engine_random(native.engine)
  if low == nil then
    return fraction
  elseif high == nil then
    low, high = 1, low
  end
  if type(low) ~= "number" or type(high) ~= "number" or floor(low) > floor(high) then
    errors.raise("bad argument to 'random' (expected numbers with a whole one between them)")
  end
  return floor(low) + floor(fraction * (floor(high) - floor(low) + 1))
end

function safe_math.randomseed(seed)
  native.seed_random(
    host,
    tonumber(seed) or errors.raise("bad argument to 'randomseed' (number expected)")
  )
end

local safe_string = pick(string, "byte char format len lower reverse sub upper")
for name, implementation in pairs(require("patterns")) do
  safe_string[name] = implementation
end

function safe_string.rep(text, count, separator)
  local size = (tonumber(count) or 0) * (#tostring(text) + #tostring(separator or ""))
  if size > memory.limit then
    guard.refuse_memory("string.rep")
  elseif size > LARGE then
    look()
  elseif size == 0 and tonumber(count) and text == "" then
    return ""
  end
  return (string.rep(text, count, separator))
end

local safe_table = pick(table, "getn maxn remove")
safe_table.unpack = unpack

function safe_table.pack(...)
  return { n = select("#", ...), ... }
end

function safe_table.concat(list, separator, first, last)
  local text = table.concat(list, separator, first, last)
  if #text > LARGE then
    look()
  end
  return text
end

function safe_table.insert(list, ...)
  local position = ...
  -- From far below the list, LuaJIT would move billions of nils.
  if select("#", ...) == 2 and (tonumber(position) or 1) < 0 then
    errors.raise("bad argument #2 to 'insert' (position out of bounds)")
  end
  table.insert(list, ...)
end

function safe_table.move(from, first, last, target, to)
  to = to or from
  local start, stop, step = first, last, 1
  if target > first and target <= last and to == from then
    start, stop, step = last, first, -1
  end
  for index = start, stop, step do
    to[target + index - first] = from[index]
    if index % LARGE < 1 then
      look()
    end
  end
  return to
end

local comparisons_left = 0

---@param first any
---@param second any
---@return boolean
local function is_less_with_looks(first, second)
  comparisons_left = comparisons_left < 0 and look() * 100 or comparisons_left - 1
  return first < second
end

---A comparison of the script's own counts down by itself.
function safe_table.sort(list, is_less)
  local is_long = type(list) == "table" and #list > LARGE
  table.sort(list, is_less or is_long and is_less_with_looks or nil)
end

-- A script may not yield, or get hold of, the engine's own coroutines.
local safe_coroutine = pick(coroutine, "create status")

function safe_coroutine.running()
  return not guard.is_on_engine_thread() and coroutine.running() or nil
end

function safe_coroutine.isyieldable()
  return not guard.is_on_engine_thread() and coroutine.isyieldable()
end

function safe_coroutine.yield(...)
  if guard.is_on_engine_thread() then
    errors.raise("attempt to yield from outside a coroutine")
  end
  return coroutine.yield(...)
end

function safe_coroutine.resume(...)
  return pass_on(coroutine.resume(...))
end

---@param thread thread
---@param is_fine boolean
---@param ... any
local function unwrap(thread, is_fine, ...)
  if is_fine then
    return ...
  end
  guard.raise_if_tripped()
  local thrown = ...
  local file, line = errors.where(thread)
  if not file then
    file, line = errors.where()
  end
  if file and type(thrown) == "string" and not string.find(thrown, "^[^\n]-:%d+: ") then
    thrown = file .. ":" .. line .. ": " .. thrown
  end
  errors.rethrow(thrown, errors.frames(thread))
end

function safe_coroutine.wrap(body)
  local thread = coroutine.create(body)
  return function(...)
    return unwrap(thread, coroutine.resume(thread, ...))
  end
end

local libraries = {
  math = safe_math,
  string = safe_string,
  table = safe_table,
  coroutine = safe_coroutine,
  bit = pick(bit, "arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex"),
}
for name, members in order.pairs(libraries) do
  globals[name] = library.seal(name, { members = members, getters = {}, setters = {} })
end

local string_metatable = getmetatable("")
string_metatable.__index, string_metatable.__metatable = safe_string, false

---@class Sandbox
---@field globals table<string, any> what every script's environment falls back on
---@field libraries table<string, table> those of Lua's own that it has
return { globals = globals, libraries = libraries }
