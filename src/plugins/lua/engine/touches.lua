-- Calls the touch hooks of both nodes of each touch.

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
---@param own ffi.cdata*
---@param other ffi.cdata*
---@param side number 1 if the normal points toward `own`, else -1
local function tell(touch, hook, own, other, side)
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
        normal = Vec3(normal[0] * side + 0, normal[1] * side + 0, normal[2] * side + 0),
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
      tell(touch, hook, touch.first, touch.second, 1)
      tell(touch, hook, touch.second, touch.first, -1)
    end
  end
end

return touches
