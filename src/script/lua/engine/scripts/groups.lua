-- The frame's hooks. The host has the instances of each file in order. Here is a copy of each such
-- group in plain tables, which a loop reads many times as fast as it would the host's.

local bridge = require("bridge")
local errors = require("errors")
local files = require("files")
local guard = require("guard")
local native = require("native")
local owners = require("owners")
local slowness = require("slowness")

local host, time = native.host, native.time

---@class Group
---@field file File
---@field instances (Instance|false)[] false in a gap
---@field environments (table|false)[] beside those; false where the frame's hooks are not due
---@field count integer
---@field loops table<string, function> for each hook

local groups = {}

---@type table<integer, Group>, Group[]
local by_id, in_order = {}, {}

---@type table<string, string> under its other name, a hook is given the node first
groups.other_names = {}
for _, hook in pairs(bridge.hooks) do
  groups.other_names[hook.name] = hook.other_name
end

---@param id integer twice a file's, and one more for the group on the root
---@return Group
function groups.by_id(id)
  by_id[id] = by_id[id]
    or {
      file = files.by_id(bit.rshift(id, 1)),
      instances = {},
      environments = {},
      count = 0,
      loops = {},
    }
  return by_id[id]
end

---@param instance Instance
---@param place integer|false false once it has ended
---@param environment table|false
function groups.put(instance, place, environment)
  local group, old_place = instance.group, instance.place
  local instances, environments = group.instances, group.environments
  if old_place and old_place ~= place and instances[old_place] == instance then
    instances[old_place], environments[old_place] = false, false
  end
  if not place then
    return
  end
  while group.count < place do
    group.count = group.count + 1
    instances[group.count], environments[group.count] = false, false
  end
  instance.place, instances[place], environments[place] = place, instance, environment
end

---No loop over the groups may be under way.
---@param has_dropped boolean? otherwise the host's order has changed only if it has grown
function groups.tidy(has_dropped)
  if has_dropped or native.group_at(host, #in_order) >= 0 then
    in_order = {}
    local count, id = 0, native.group_at(host, 0)
    while id >= 0 do
      count = count + 1
      in_order[count], id = groups.by_id(id), native.group_at(host, count)
    end
  end
  for index = 1, #in_order do
    local group = in_order[index]
    while group.count > 0 and not group.instances[group.count] do
      group.instances[group.count], group.environments[group.count] = nil, nil
      group.count = group.count - 1
    end
  end
end

---@param instance Instance
---@return boolean
local function has_turn(instance)
  return (native.rw_instance_has_turn(host, instance.state))
end

-- Each group compiles this afresh for each hook, so that the JIT makes a trace for each file.
local LOOP = [[
local guard, time, has_turn, type = ...
return function(group, first, seconds, is_finishing)
  local environments, instances = group.environments, group.instances
  for place = first, group.count do
    local environment = environments[place]
    if environment and (not (time.paused or is_finishing) or has_turn(instances[place])) then
      guard.owner = instances[place]
      local hook = environment.%s
      if hook then
        hook(seconds)
      else
        hook = environment.%s
        if type(hook) == "function" then
          hook(instances[place].node, seconds)
        end
      end
    end
  end
end]]

---@param group Group
---@param hook string
---@return function
local function make_loop(group, hook)
  local source = string.format(LOOP, hook, groups.other_names[hook])
  group.loops[hook] =
    assert(loadstring(source, "=rowan/" .. hook))(guard, time, has_turn, type)
  return group.loops[hook]
end

---Goes on after a fault.
---@param group Group
---@param hook string
---@param seconds number
---@param is_finishing boolean see engine/pause.h
local function run_group(group, hook, seconds, is_finishing)
  local first = 1
  while first <= group.count do
    local loop = group.loops[hook] or make_loop(group, hook)
    local is_fine, fault, instance = guard.run(nil, loop, group, first, seconds, is_finishing)
    if is_fine or not instance then
      break
    end
    first = instance.place + 1
    errors.blame(fault, instance.environment and instance.environment[hook])
    owners.fail(fault, instance)
  end
end

---Calls one of the frame's hooks on every instance that is due.
---@param hook string
---@param seconds number
function groups.run_hook(hook, seconds)
  local is_finishing = native.rw_pause_is_finishing(native.engine)
  slowness.hook = hook
  for index = 1, #in_order do
    local group = in_order[index]
    if group.file.hooks[hook] and group.count > 0 then
      guard.charge(group.file)
      slowness.file = group.file
      run_group(group, hook, seconds, is_finishing)
      slowness.file = nil
    end
  end
end

return groups
