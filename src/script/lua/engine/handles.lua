-- Node handles. There is one object for each node, so handles are equal and work as table keys.

local errors = require("errors")
local ffi = require("ffi")
local maths = require("maths")
local native = require("native")

local istype, generations = ffi.istype, native.generations

---@class Node
---@field _slot integer
---@field _generation integer

local Node = ffi.typeof("struct { const int32_t _slot, _generation; }")
maths.name_type(Node, "Node")

local handles = { Node = Node, methods = {}, getters = {}, setters = {} }
local methods, getters, setters = handles.methods, handles.getters, handles.setters

---@type table<integer, Node>
local by_slot = {}
---@type table<integer, table>
local states = {}
---The slots of the nodes that were destroyed in this frame.
---@type integer[]
local dying = {}

---The handle of the live node in a slot.
---@param slot integer
---@return Node
local function at(slot)
  local generation = generations[0][slot]
  local node = by_slot[slot]
  if not node or node._generation ~= generation then
    node = Node(slot, generation)
    by_slot[slot], states[slot] = node, nil
  end
  return node
end
handles.at = at

---@param slot integer
---@param generation integer
---@return Node? node nil for a null or dead one
function handles.of(slot, generation)
  if generation ~= 0 and generations[0][slot] == generation then
    return at(slot)
  end
  return nil
end

---@param node Node or a view of one
---@return boolean
local function is_alive(node)
  return generations[0][node._slot] == node._generation
end
handles.is_alive = is_alive

---@param value any
---@param name string what the script has called
---@param role string? the parameter's name; nil for a method's own node
function handles.refuse(value, name, role)
  if istype(Node, value) then
    errors.raise("%s: the node has been destroyed; is_valid() tells beforehand", name)
  elseif role then
    errors.raise("%s: '%s' must be a node, not %s", name, role, maths.type_of(value))
  end
  errors.raise("%s: call a node's method with a colon, as in node:%s()", name, name)
end

---@param value any
---@param name string
---@return integer slot
function handles.slot_of(value, name)
  if not istype(Node, value) or not is_alive(value) then
    handles.refuse(value, name)
  end
  return value._slot
end

---@param node Node
---@return boolean
function handles.is_valid(node)
  if not istype(Node, node) then
    handles.refuse(node, "is_valid")
  end
  return is_alive(node)
end

---@param node Node
---@return table
function handles.state(node)
  local slot = handles.slot_of(node, "state")
  local state = states[slot]
  if not state then
    state = {}
    states[slot] = state
  end
  return state
end

---@param node Node
---@param state table?
function handles.set_state(node, state)
  if state ~= nil and type(state) ~= "table" then
    errors.raise("state: expected a table, not %s", maths.type_of(state))
  end
  states[handles.slot_of(node, "state")] = state
end

---@param slot integer
function handles.note_dying(slot)
  if by_slot[slot] then
    dying[#dying + 1] = slot
  end
end

---Lets go of the handles and states of the dead.
function handles.sweep()
  for index = #dying, 1, -1 do
    local slot = dying[index]
    dying[index] = nil
    if by_slot[slot] and not is_alive(by_slot[slot]) then
      by_slot[slot], states[slot] = nil, nil
    end
  end
end

---@param key any
---@param is_write boolean?
local function refuse_key(key, is_write)
  local hint = errors.hint(tostring(key), methods, getters)
  if hint == "" then
    hint = "; keep your own data in node.state"
  elseif is_write then
    hint = hint .. " Keep your own data in node.state"
  end
  errors.raise("a node has no '%s'%s", tostring(key), hint)
end

---@param node Node
---@return string
local function describe(node)
  return is_alive(node) and "Node(" .. methods.name(node) .. ")" or "Node(destroyed)"
end

ffi.metatype(Node, {
  __index = function(node, key)
    local getter = getters[key]
    if getter then
      return getter(node)
    end
    return methods[key] or refuse_key(key)
  end,
  __newindex = function(node, key, value)
    local setter = setters[key]
    if setter then
      setter(node, value)
    elseif methods[key] then
      local writer = methods["set_" .. key] and "; use node:set_" .. key .. "(...)" or ""
      errors.raise("a node's '%s' is a method%s", key, writer)
    else
      refuse_key(key, true)
    end
  end,
  __tostring = describe,
  __concat = function(left, right)
    return tostring(left) .. tostring(right)
  end,
})

return handles
