-- What a pause does to the payloads from Lua that it holds: a node that has been destroyed arrives
-- as nil, as it does in a payload from the engine.

local ffi = require("ffi")
local handles = require("handles")

local istype, Node = ffi.istype, handles.Node

local held = {}

---@param value any
---@return boolean
local function is_dead(value)
  return istype(Node, value) and not handles.is_alive(value)
end

---An object, which has a metatable, keeps its identity and is not looked into.
---@param value any
---@return boolean
local function is_plain_table(value)
  return type(value) == "table" and getmetatable(value) == nil
end

---@param top table
---@return table[] stale those within it that have a dead node as a value
---@return table<table, table[]> holders for each table within it, those that have it as a value
local function survey(top)
  local stale, holders, unvisited = {}, { [top] = {} }, { top }
  while #unvisited > 0 do
    local subject = table.remove(unvisited)
    for _, value in next, subject do
      if is_dead(value) then
        stale[#stale + 1] = subject
      elseif is_plain_table(value) then
        if not holders[value] then
          holders[value], unvisited[#unvisited + 1] = {}, value
        end
        table.insert(holders[value], subject)
      end
    end
  end
  return stale, holders
end

---The sender may still use its tables, so those that lead to a dead node are copied.
---@param top table
---@return table
function held.without_dead_nodes(top)
  local stale, holders = survey(top)
  local copies = {}
  while #stale > 0 do
    local subject = table.remove(stale)
    if not copies[subject] then
      copies[subject] = {}
      table.move(holders[subject], 1, #holders[subject], #stale + 1, stale)
    end
  end
  for subject, copy in next, copies do
    for key, value in next, subject do
      if not is_dead(value) then
        copy[key] = copies[value] or value
      end
    end
  end
  return copies[top] or top
end

return held
