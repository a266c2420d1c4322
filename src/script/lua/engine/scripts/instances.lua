-- Lua's side of a script instance: its globals and its hooks. The rest is in script/host/host.h.

local bridge = require("bridge")
local files = require("files")
local groups = require("groups")
local guard = require("guard")
local handles = require("handles")
local native = require("native")
local owners = require("owners")
local params = require("params")
local sandbox = require("sandbox")

local rawget, rawset, type, time = rawget, rawset, type, native.time
local host, take_changed, UNLOADED = native.host, native.take_changed, native.UNLOADED

---@class Instance: Owner
---@field node Node
---@field group Group
---@field place integer? within that
---@field environment table? its globals; nil until it is loaded
---@field params table?

---@type table<integer, Instance|false>
local by_id = {}
local instances = { by_id = by_id }

---@type table<string, integer> by each name of a hook
local hook_numbers = {}
for number, hook in pairs(bridge.hooks) do
  hook_numbers[hook.name], hook_numbers[hook.other_name or hook.name] = number, number
end

local stop

---@param id integer
---@return Instance|false instance false for one that has ended before Lua has heard of it
local function create(id)
  local state = native.instance_state(host, id)
  local node = not state.is_gone and handles.of(state.owner.node.index, state.owner.node.generation)
  if not node then
    return false
  end
  local group = groups.by_id(state.file.id * 2 + (node._slot == native.ROOT_SLOT and 1 or 0))
  return { state = state, node = node, file = group.file, group = group, stop = stop }
end

---@param id integer
---@param instance Instance
local function follow(id, instance)
  local state = instance.state
  local is_stopped_for_good = state.is_stopped and state.file.is_stopped
  if state.is_gone or state.stage == UNLOADED then
    instance.environment, instance.params = nil, nil
  elseif is_stopped_for_good then
    instance.environment = nil
  end
  by_id[id] = not state.is_gone and instance
  local place = not state.has_ended and state.place + 1
  groups.put(instance, place, state.is_due and instance.environment)
end

---Brings Lua's copies up to date with what the host has changed.
function instances.sync()
  local id = take_changed(host)
  while id ~= 0 do
    local instance = by_id[id] or create(id)
    if instance then
      follow(id, instance)
    end
    id = take_changed(host)
  end
end

---@param instance Instance
---@param fault Fault
function stop(instance, fault)
  native.rw_instance_stop(host, instance.state, fault.is_fatal == true)
  instances.sync()
end

---No loop over the instances may be under way.
---@param drops_empty boolean? as rw_host_tidy has it
function instances.tidy(drops_empty)
  native.rw_host_tidy(host, drops_empty == true)
  instances.sync()
  owners.sweep()
  groups.tidy(drops_empty)
end

---Notes each hook that an instance defines, so that a file without one costs nothing in its phase.
---@param file File
---@return table
local function make_metatable(file)
  local function define(environment, name, value)
    rawset(environment, name, value)
    local hook = hook_numbers[name] and bridge.hooks[hook_numbers[name]].name
    if hook and not file.hooks[hook] then
      file.hooks[hook], file.state.hooks = true, file.state.hooks + 2 ^ hook_numbers[name]
    elseif name == "defaults" and guard.owner and guard.owner.environment == environment then
      params.apply_defaults(guard.owner, value)
    end
  end
  file.metatable = { __index = sandbox.globals, __newindex = define, __metatable = false }
  return file.metatable
end

---@param instance Instance
---@param body function
local function run_file(instance, body)
  local environment = instance.environment
  body()
  params.apply_defaults(instance, rawget(environment, "defaults"), true)
end

---Runs the instance's file in a fresh environment.
---@param instance Instance
---@param code Code
---@param given table? its params, if the file has any
---@return Fault?
function instances.run_code(instance, code, given)
  if not code.make then
    return code.fault
  end
  local environment = { self = instance.node, params = given }
  instance.environment, instance.params = environment, given
  local body =
    files.closure(code, environment, instance.file.metatable or make_metatable(instance.file))
  local is_fine, fault = guard.run(instance, run_file, instance, body)
  return not is_fine and fault or nil
end

---@param instance Instance
function instances.load(instance)
  if instance.environment or not native.rw_instance_begin_load(host, instance.state) then
    return
  end
  local code = files.code(instance.file)
  local fault =
    instances.run_code(instance, code, code.names_params and params.given(instance) or nil)
  native.rw_instance_end_load(host, instance.state)
  if fault then
    owners.fail(fault, instance)
  end
end

---@param instance Instance
---@param hook string
---@param ... any
---@return Fault?
function instances.try_hook(instance, hook, ...)
  local environment = instance.environment
  local is_fine, fault = true, nil
  if time.paused then
    instance.is_overdue = native.is_overdue(native.host, instance.node._slot)
  end
  if environment and rawget(environment, hook) then
    is_fine, fault = guard.run(instance, environment[hook], ...)
  elseif
    environment and type(rawget(environment, groups.other_names[hook] or hook)) == "function"
  then
    is_fine, fault = guard.run(instance, environment[groups.other_names[hook]], instance.node, ...)
  end
  if instance.is_overdue then
    instance.is_overdue = nil
  end
  return not is_fine and fault or nil
end

---@param instance Instance
---@return Fault
local function runaway_fault(instance)
  local hook = rawget(instance.environment, "on_ready")
    or rawget(instance.environment, "on_destroy")
  return {
    file = instance.file.shown,
    line = type(hook) == "function" and debug.getinfo(hook, "S").linedefined or 1,
    message = string.format(native.RUNAWAY_FORMAT, bridge.time_limit),
    is_fatal = true,
  }
end

---@param instance Instance
---@param chore integer
---@return Fault?
local function do_chore(instance, chore)
  if chore == native.CHORE_LOAD then
    return instances.load(instance)
  elseif chore == native.CHORE_END then
    return instances.try_hook(instance, "on_destroy")
  elseif chore == native.CHORE_RUNAWAY then
    return runaway_fault(instance)
  elseif chore ~= native.CHORE_PARAMS then
    return instances.try_hook(instance, "on_ready", chore == native.CHORE_READY_AGAIN)
  elseif instance.params and instance.environment then
    local is_fine, fault = guard.run(instance, params.take_new, instance)
    return not is_fine and fault or nil
  end
  return nil
end

---Does the chores that rw_host_next_chore hands out.
---@param floor integer
---@param readies boolean
local function do_chores(floor, readies)
  repeat
    local id = native.next_chore(host, floor, readies)
    instances.sync()
    local instance = by_id[id]
    local fault = instance and do_chore(instance, instance.state.chore)
    if fault then
      owners.fail(fault, instance)
    end
  until id == 0
end

---Acts on what has happened to `script` components. New scripts run their files at once, so that
---whoever has spawned them can call them.
function instances.drain()
  do_chores(native.rw_host_begin_chores(host), false)
end

---The same, and then runs every `on_ready` that is due. No script may be running.
---@return true
function instances.settle()
  native.rw_host_begin_chores(host)
  do_chores(0, true)
  owners.sweep()
  return true
end

---Runs `on_destroy` for one wave of destruction.
function instances.destroy()
  for index = 0, native.dying_count(host) - 1 do
    handles.note_dying(native.dying_slot(host, index))
  end
  do_chores(native.rw_host_begin_destroying(host), false)
end

return instances
