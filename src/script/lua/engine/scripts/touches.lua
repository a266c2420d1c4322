-- Calls the touch hooks of the instances that the host says are told of a touch.

local bridge = require("bridge")
local ffi = require("ffi")
local handles = require("handles")
local instances = require("instances")
local maths = require("maths")
local native = require("native")
local owners = require("owners")

local host, next_touch, Vec3 = native.host, native.next_touch, maths.Vec3

local touches = {}

---@param instance Instance
---@param touch ffi.cdata*
---@param hook string
local function tell(instance, touch, hook)
  local other = handles.of(touch.other.index, touch.other.generation)
  local point, normal = touch.point, touch.normal
  local fault = other
    and instances.try_hook(instance, hook, other, {
      point = Vec3(point[0], point[1], point[2]),
      normal = Vec3(normal[0], normal[1], normal[2]),
      collider = handles.of(touch.collider.index, touch.collider.generation),
      other_collider = handles.of(touch.other_collider.index, touch.other_collider.generation),
    })
  if fault then
    owners.fail(fault, instance)
  end
end

local found, number = ffi.new("const rw_touch *[1]"), ffi.new("int[1]")

function touches.deliver()
  local id = next_touch(host, found, number)
  while id ~= 0 do
    tell(instances.by_id[id], found[0], bridge.hooks[number[0]].name)
    id = next_touch(host, found, number)
  end
end

return touches
