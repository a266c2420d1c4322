-- Writes to a part of a view's colour or list, as in `color.rgba.a = 0.5`. The script's text calls
-- `edits.begin` on what stands before the property (see instrument.h). For a view that gives a
-- stand-in, which changes a copy and assigns it back.

local errors = require("errors")
local ffi = require("ffi")
local handles = require("handles")
local views = require("views")

local type = type

local edits = {}

-- The stand-in for a table within a view has its holder, which is the view or another stand-in, and
-- its key there.
local HOLDER, KEY = {}, {}

local part_metatable = {}

---@param value any
---@return boolean
local function is_part(value)
  return type(value) == "table" and rawget(value, HOLDER) ~= nil
end

---@param subject any a stand-in or a view
---@return any
local function read(subject)
  return is_part(subject) and read(subject[HOLDER])[subject[KEY]] or subject
end

---Another target of the same assignment may have changed it, so each write reads it afresh.
function part_metatable.__newindex(part, key, value)
  local copy = read(part)
  copy[key] = value
  part[HOLDER][part[KEY]] = copy
end

---@param holder any
---@param key any
---@return any
local function open(holder, key)
  local value = read(holder)[key]
  return type(value) == "table" and setmetatable({ [HOLDER] = holder, [KEY] = key }, part_metatable)
    or value
end
part_metatable.__index = open

local VIEW = {}

local view_metatable = {
  __index = function(stand_in, key)
    local view = stand_in[VIEW]
    if ffi.istype(handles.Node, view) and key ~= "tags" then
      return view[key]
    end
    return open(view, key)
  end,
}

---@param part table
---@param copy table
---@param ... any
---@return any ...
local function assign_back(part, copy, ...)
  part[HOLDER][part[KEY]] = copy
  return ...
end

---For `table.insert` and its like, a function that takes a stand-in too.
---@type table<function, function>
local editors = setmetatable({}, { __mode = "kv" })

---@param change function
---@return function
local function make_editor(change)
  local function editor(list, ...)
    if not is_part(list) then
      return change(list, ...)
    end
    local copy = read(list)
    return assign_back(list, copy, change(copy, ...))
  end
  editors[change] = editor
  return editor
end

local can_be_indexed = { string = true, userdata = true, cdata = true }

---@param subject any
---@param name string? what the script calls it; nil for a function that changes a list
---@return any
function edits.begin(subject, name)
  if type(subject) == "table" then
    return subject
  elseif not name then
    return type(subject) == "function" and (editors[subject] or make_editor(subject)) or subject
  elseif views.is_component(subject) or ffi.istype(handles.Node, subject) then
    return (setmetatable({ [VIEW] = subject }, view_metatable))
  elseif not can_be_indexed[type(subject)] then
    errors.raise("attempt to index '%s' (a %s value)", name, type(subject))
  end
  return subject
end

return edits
