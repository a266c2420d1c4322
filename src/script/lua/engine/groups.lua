-- The order in which instances run: the scene's own scripts, then file by file in the order in
-- which the files came into the scene, and within a file in the order of creation.

local errors = require("errors")
local guard = require("guard")
local native = require("native")
local owners = require("owners")
local slowness = require("slowness")

local time = native.time

---@class Group the instances of one file
---@field file File
---@field is_scene_script boolean
---@field instances (Instance|false)[] false where one has ended
---@field environments (table|false)[] beside those; false where the frame's hooks are not due
---@field count integer
---@field ended integer how many are false
---@field loops table<string, function> for each hook

local groups = {}

---@type Group[]
local in_order = {}
local needs_tidying = false
---@type Group[] those that are not yet in the order
local newcomers = {}

---Each hook, and its other name, under which it is given the node first.
groups.other_names = {
  on_ready = "start",
  on_update = "update",
  on_fixed_update = "fixedUpdate",
  on_late_update = "lateUpdate",
  on_event = false,
  on_destroy = false,
  on_collision_enter = "onCollisionEnter",
  on_collision_stay = "onCollisionStay",
  on_collision_exit = "onCollisionExit",
  on_trigger_enter = "onTriggerEnter",
  on_trigger_stay = "onTriggerStay",
  on_trigger_exit = "onTriggerExit",
}

---@type table<string, boolean> the hooks that any file has defined
groups.known_hooks = {}

---@param instance Instance
function groups.add(instance)
  local file, is_scene_script = instance.file, instance.node._slot == native.ROOT_SLOT
  local group = file.groups[is_scene_script]
  if not group then
    group = {
      file = file,
      is_scene_script = is_scene_script,
      instances = {},
      environments = {},
      count = 0,
      ended = 0,
      loops = {},
    }
    file.groups[is_scene_script] = group
  end
  if not group.is_listed then
    group.is_listed, newcomers[#newcomers + 1] = true, group
  end
  local place = group.count + 1
  group.count, group.instances[place], group.environments[place] = place, instance, false
  instance.group, instance.place = group, place
end

---@param instance Instance
function groups.remove(instance)
  local group = instance.group
  group.instances[instance.place], group.environments[instance.place] = false, false
  group.ended, instance.group, needs_tidying = group.ended + 1, nil, true
end

---@param group Group
local function compact(group)
  local instances, environments, kept = group.instances, group.environments, 0
  for place = 1, group.count do
    local instance, environment = instances[place], environments[place]
    instances[place], environments[place] = nil, nil
    if instance then
      kept = kept + 1
      instances[kept], environments[kept], instance.place = instance, environment, kept
    end
  end
  group.count, group.ended = kept, 0
end

---Closes gaps and lists new groups. No loop over the groups may be under way.
---@param drops_empty boolean? a file without instances loses its place in the order
function groups.tidy(drops_empty)
  for index, group in ipairs(newcomers) do
    local place = #in_order + 1
    while group.is_scene_script and place > 1 and not in_order[place - 1].is_scene_script do
      place = place - 1
    end
    table.insert(in_order, place, group)
    newcomers[index] = nil
  end
  for index = (needs_tidying or drops_empty) and #in_order or 0, 1, -1 do
    local group = in_order[index]
    if group.ended * 4 > group.count then
      compact(group)
    end
    if drops_empty and group.count == 0 then
      table.remove(in_order, index).is_listed = false
    end
  end
  needs_tidying = false
end

-- Each group compiles this afresh for each hook, so that the JIT makes a trace for each file.
local LOOP = [[
local guard, time, may_run, type = ...
return function(group, first, seconds)
  local environments, instances = group.environments, group.instances
  for place = first, group.count do
    local environment = environments[place]
    if environment and (not time.paused or may_run(instances[place])) then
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
    assert(loadstring(source, "=rowan/" .. hook))(guard, time, owners.may_run, type)
  return group.loops[hook]
end

---Goes on after a fault.
---@param group Group
---@param hook string
---@param seconds number
local function run_group(group, hook, seconds)
  local first = 1
  while first <= group.count do
    local is_fine, fault, instance =
      guard.run(nil, group.loops[hook] or make_loop(group, hook), group, first, seconds)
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
  slowness.hook = hook
  for index = 1, #in_order do
    local group = in_order[index]
    if group.file.hooks[hook] and group.count > 0 then
      guard.charge(group.file)
      slowness.file = group.file
      run_group(group, hook, seconds)
      slowness.file = nil
    end
  end
end

---Appends the instances of the files that have a hook, in order.
---@param hook string
---@param list Instance[]
function groups.collect(hook, list)
  groups.tidy()
  for _, group in ipairs(in_order) do
    for place = 1, group.file.hooks[hook] and group.count or 0 do
      list[#list + 1] = group.instances[place] or nil
    end
  end
end

---@param file File
---@return Instance[]
function groups.instances_of(file)
  local list = {}
  for _, is_scene_script in ipairs({ true, false }) do
    local group = file.groups[is_scene_script]
    for place = 1, group and group.count or 0 do
      list[#list + 1] = group.instances[place] or nil
    end
  end
  return list
end

return groups
