-- Live views of a node's components and of its transform. A view holds no pointer: each use finds
-- the data again.

local errors = require("errors")
local ffi = require("ffi")
local handles = require("handles")
local maths = require("maths")
local native = require("native")
local order = require("order")
local values = require("values")

local cast, istype, type = ffi.cast, ffi.istype, type
local call, component_data, write_numbers = native.call, native.component_data, native.write_numbers
local is_alive, methods, Vec2, Vec3 = handles.is_alive, handles.methods, maths.Vec2, maths.Vec3

local FLOAT, INT, BOOL, VEC2, VEC3 = 0, 1, 2, 5, 6
local Doubles, Integers = ffi.typeof("const double *"), ffi.typeof("const int64_t *")

local Component = ffi.typeof("struct { const int32_t _slot, _generation, _component; }")
local Transform = ffi.typeof("struct { const int32_t _slot, _generation; }")
maths.name_type(Component, "Component")
maths.name_type(Transform, "Transform")

local views = {}

---@class Property
---@field index integer
---@field type integer
---@field offset integer -1 for an optional one, whose value in effect may be elsewhere

---@type table<string, integer>
local components_by_key = {}
---@type table<integer, table<string, Property>>
local properties = {}

local found = ffi.new("int[3]")

---@param status integer
---@param name string?
local function heed(status, name)
  if status ~= 0 then
    errors.handle_status(status, name)
  end
end

---@param key any
---@param name string
---@return integer
local function learn_component(key, name)
  if type(key) ~= "string" then
    errors.raise("%s: 'key' must be a string, not %s", name, maths.type_of(key))
  end
  heed(native.rw_view_find(call, key, found), name)
  local component = found[0]
  components_by_key[key] = component
  properties[component] = properties[component] or {}
  return component
end

---@param component integer
---@param key any
---@return Property
local function learn_property(component, key)
  heed(native.find_property(call, component, tostring(key), found))
  local property = { index = found[0], type = found[1], offset = found[2] }
  properties[component][key] = property
  return property
end

---@param view any
---@return string
local function key_of(view)
  return ffi.string(native.component_key(call, view._component))
end

---@param view any
---@param key string
---@return any
local function read(view, key)
  local component = view._component
  local property = properties[component][key] or learn_property(component, key)
  local data = property.offset >= 0
    and is_alive(view)
    and component_data(call, view._slot, component)
  local kind = data and data ~= nil and property.type
  local field = kind and data + property.offset
  if kind == FLOAT then
    return cast(Doubles, field)[0]
  elseif kind == INT then
    return (tonumber(cast(Integers, field)[0]))
  elseif kind == BOOL then
    return field[0] ~= 0
  elseif kind == VEC3 then
    local numbers = cast(Doubles, field)
    return (Vec3(numbers[0], numbers[1], numbers[2]))
  end
  heed(native.read_view(call, view._slot, view._generation, component, key))
  return values.from_native(call.result.value)
end

---@param view any
---@param property Property
---@param value any
---@return boolean
local function write_quickly(view, property, value)
  local kind = property.type
  if type(value) == "number" and (kind == FLOAT or kind == INT) then
    return write_numbers(call, view._slot, view._component, property.index, value, 0, 0)
  elseif kind == VEC3 and istype(Vec3, value) then
    return write_numbers(
      call,
      view._slot,
      view._component,
      property.index,
      value.x,
      value.y,
      value.z
    )
  end
  return kind == VEC2
    and istype(Vec2, value)
    and write_numbers(call, view._slot, view._component, property.index, value.x, value.y, 0)
end

---@param view any
---@param key string
---@param value any
local function write(view, key, value)
  local component = view._component
  local property = key ~= "unset" and (properties[component][key] or learn_property(component, key))
  if property and is_alive(view) and write_quickly(view, property, value) then
    return
  end
  values.reset()
  local given = values.to_native(value)
  heed(native.write_view(call, view._slot, view._generation, component, key, given))
end

ffi.metatype(Component, {
  __index = read,
  __newindex = write,
  __eq = function(left, right)
    return istype(Component, left)
      and istype(Component, right)
      and left._slot == right._slot
      and left._generation == right._generation
      and left._component == right._component
  end,
  __tostring = function(view)
    return "Component(" .. key_of(view) .. ")"
  end,
})

---@param value any
---@return boolean
function views.is_component(value)
  return (istype(Component, value))
end

---@param node Node
---@param key string
---@return any? view
function views.get(node, key)
  local slot = handles.slot_of(node, "get")
  local component = components_by_key[key] or learn_component(key, "get")
  if component_data(call, slot, component) == nil then
    return nil
  end
  return (Component(slot, node._generation, component))
end

---@param node Node
---@param key string
---@param given any?
---@return any view
function views.add(node, key, given)
  methods.set_component(node, key, given)
  return views.get(node, key)
end

---@return any view
function views.lighting()
  local root = handles.at(native.ROOT_SLOT)
  return views.get(root, "lighting") or views.add(root, "lighting")
end

---@param given table
function views.set_lighting(given)
  methods.set_component(handles.at(native.ROOT_SLOT), "lighting", given)
end

---For each part of a transform, the node's methods that read and write it.
local transform_parts = {
  pos = { "position", "set_position" },
  position = { "position", "set_position" },
  rot = { "rotation", "set_rotation" },
  rotation = { "rotation", "set_rotation" },
  scale = { "scale", "set_scale" },
}

---@param key any
---@return string[]
local function transform_part(key)
  return transform_parts[key]
    or errors.raise("a transform has pos, rot and scale, but no '%s'", tostring(key))
end

---@param view any
---@return Node
local function node_of(view)
  return handles.of(view._slot, view._generation)
    or errors.raise("transform: the node has been destroyed")
end

ffi.metatype(Transform, {
  __index = function(view, key)
    return methods[transform_part(key)[1]](node_of(view))
  end,
  __newindex = function(view, key, value)
    methods[transform_part(key)[2]](node_of(view), value)
  end,
  __tostring = function(view)
    return string.format("Transform(%s, %s, %s)", view.pos, view.rot, view.scale)
  end,
})

---@param node Node
---@return any view
function views.transform(node)
  return (Transform(handles.slot_of(node, "transform"), node._generation))
end

---@param value any
---@return table? copy of what a view shows; nil for any other value
function views.copy(value)
  if istype(Transform, value) then
    return { pos = value.pos, rot = value.rot, scale = value.scale }
  elseif istype(Component, value) then
    read(value, "enabled")
    return methods.get_component(handles.at(value._slot), key_of(value))
  end
  return nil
end
order.copiers[#order.copiers + 1] = views.copy

---@param node Node
---@param given any
function views.set_transform(node, given)
  given = views.copy(given) or given
  if type(given) ~= "table" then
    errors.raise("transform: expected a table of pos, rot and scale, not %s", maths.type_of(given))
  end
  for key, value in order.pairs(given) do
    methods[transform_part(key)[2]](node, value)
  end
end

return views
