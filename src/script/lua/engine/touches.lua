-- Calls the touch hooks of the nodes that are told of a touch.

local groups = require("groups")
local handles = require("handles")
local instances = require("instances")
local maths = require("maths")
local native = require("native")
local owners = require("owners")
local scripted = require("scripted")

local host, touch_at, known_hooks, Vec3 =
  native.host, native.touch_at, groups.known_hooks, maths.Vec3

local EXIT = 2

---By whether it is a trigger's, and then by its stage.
local hooks = {
  [false] = { [0] = "on_collision_enter", "on_collision_stay", "on_collision_exit" },
  [true] = { [0] = "on_trigger_enter", "on_trigger_stay", "on_trigger_exit" },
}

local touches = {}

---Every enter gets its exit, even where that is because the node no longer takes part.
---@param instance Instance
---@param touch ffi.cdata*
---@return boolean
local function listens(instance, touch)
  if touch.stage == EXIT then
    return instance.was_ready == true and instance.group ~= nil and not instance.is_stopped
  end
  return owners.may_run(instance)
end

---@param touch ffi.cdata*
---@param hook string
local function tell(touch, hook)
  local own, other = touch.node, touch.other
  local list = scripted.instances_at(own.index)
  if not list or list.node._generation ~= own.generation then
    return
  end
  for index = 1, #list do
    local instance = list[index]
    local other_node = instance
      and instance.file.hooks[hook]
      and handles.of(other.index, other.generation)
    if other_node and listens(instance, touch) then
      local point, normal = touch.point, touch.normal
      local fault = instances.try_hook(instance, hook, other_node, {
        point = Vec3(point[0], point[1], point[2]),
        normal = Vec3(normal[0], normal[1], normal[2]),
        collider = handles.of(touch.collider.index, touch.collider.generation),
        other_collider = handles.of(touch.other_collider.index, touch.other_collider.generation),
      })
      if fault then
        owners.fail(fault, instance)
      end
    end
  end
end

function touches.deliver()
  for index = 0, math.huge do
    local touch = touch_at(host, index)
    if touch == nil then
      return
    end
    local hook = hooks[touch.is_trigger][touch.stage]
    if known_hooks[hook] then
      tell(touch, hook)
    end
  end
end

return touches
