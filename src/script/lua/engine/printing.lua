-- `print`. A table is shown on one line, in the order of `pairs` and with no address in it, so the
-- same run prints the same text.

local errors = require("errors")
local native = require("native")
local order = require("order")

local DEEPEST = 8
local MOST_ITEMS = 200 -- in one argument, however they are nested
local LONGEST_STRING = 200 -- bytes, within a table

local printing = {}

---@class Listing
---@field left integer how many more items there is room for
---@field open table<table, boolean> the tables that the one in hand is in

local show

local escapes = { ["\n"] = "\\n", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

---@param character string
---@return string
local function escape(character)
  return escapes[character] or string.format("\\%03d", string.byte(character))
end

---@param text string
---@return string
local function quote(text)
  local ending = '"'
  if #text > LONGEST_STRING then
    -- It ends between two characters.
    text = string.gsub(string.sub(text, 1, LONGEST_STRING), "[\192-\255][\128-\191]*$", "")
    ending = '"...'
  end
  return '"' .. string.gsub(text, '[%c"\\]', escape) .. ending
end

---@param value any
---@return boolean
local function shows_itself(value)
  local metatable = debug.getmetatable(value)
  return metatable ~= nil and rawget(metatable, "__tostring") ~= nil
end

---@param listing Listing
---@param key any
---@param depth integer
---@return string
local function show_key(listing, key, depth)
  local is_name = type(key) == "string"
    and #key <= LONGEST_STRING
    and string.find(key, "^[%a_][%w_]*$")
  return is_name and key or "[" .. show(listing, key, depth) .. "]"
end

---@param listing Listing
---@param subject table
---@param depth integer
---@return string
local function show_table(listing, subject, depth)
  local items, next_index = {}, 1
  listing.open[subject] = true
  for key, value in order.pairs(subject) do
    if listing.left == 0 or depth == DEEPEST then
      items[#items + 1] = "..."
      break
    end
    listing.left = listing.left - 1
    local label = ""
    if rawequal(key, next_index) then
      next_index = next_index + 1
    else
      label = show_key(listing, key, depth + 1) .. " = "
    end
    items[#items + 1] = label .. show(listing, value, depth + 1)
  end
  listing.open[subject] = nil
  return "{" .. table.concat(items, ", ") .. "}"
end

---@param listing Listing
---@param value any
---@param depth integer
---@return string
function show(listing, value, depth)
  local kind = type(value)
  if kind == "string" then
    return quote(value)
  elseif kind == "function" then
    local file = errors.script_of(value)
    return file and string.format("<function %s:%d>", file, debug.getinfo(value, "S").linedefined)
      or "<function>"
  elseif kind == "thread" then
    return "<coroutine>"
  elseif kind ~= "table" or shows_itself(value) then
    return (tostring(value))
  end
  return listing.open[value] and "<cycle>" or show_table(listing, value, depth)
end

---@param ... any
function printing.print(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    local value = words[index]
    local kind = type(value)
    if kind == "table" or kind == "function" or kind == "thread" then
      words[index] = show({ left = MOST_ITEMS, open = {} }, value, 0)
    else
      words[index] = tostring(value)
    end
  end
  local line = table.concat(words, "\t")
  native.print_line(native.host, line, #line)
end

return printing
