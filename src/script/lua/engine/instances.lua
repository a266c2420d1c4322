-- The life of a script instance: made with its node, loaded when that first takes part, then ready,
-- and from the next frame on, due for the frame's hooks.

local bridge = require("bridge")
local files = require("files")
local groups = require("groups")
local guard = require("guard")
local native = require("native")
local owners = require("owners")
local params = require("params")
local sandbox = require("sandbox")

local rawget, rawset, type, time = rawget, rawset, type, native.time

-- Instances that make each other this many deep within one frame are timed as one call.
local LONG_LINEAGE = 12

---@class Instance: Owner, Listener
---@field node Node
---@field index integer among the node's scripts
---@field group Group? nil once it has ended
---@field place integer within that
---@field environment table? its globals; nil until it is loaded
---@field params table?
---@field params_hash number of those that the node gives
---@field is_active boolean
---@field stage nil|"loaded"|"queued"|"ready"|"due"
---@field was_ready boolean?
---@field is_stopped boolean? by a fault
---@field lineage {frame: integer, depth: integer, started: number}? if a new instance has made it

local instances = {}

---@type Instance[]
local awaiting_ready, awaiting_frame = {}, {}
local frame = 0

---@type table<string, string> from each name of a hook to its main one
local hook_names = {}
for hook, other_name in pairs(groups.other_names) do
  hook_names[hook], hook_names[other_name or hook] = hook, hook
end

---Brings what follows from an instance's state up to date.
---@param instance Instance
local function refresh(instance)
  local group, stage = instance.group, instance.stage
  local is_willing = group ~= nil and instance.is_active and not instance.is_stopped
  instance.is_running = is_willing and (stage == "ready" or stage == "due")
  if group then
    group.environments[instance.place] = is_willing and stage == "due" and instance.environment
  end
  if is_willing and stage == "loaded" then
    instance.stage, awaiting_ready[#awaiting_ready + 1] = "queued", instance
    native.has_work[0] = true
  end
end
instances.refresh = refresh

---@param instance Instance
local function halt(instance)
  instance.is_stopped = true
  owners.release_all(instance.possessions)
  refresh(instance)
end

---@param instance Instance
---@param fault Fault
local function stop(instance, fault)
  halt(instance)
  if fault.is_fatal then
    instance.file.is_stopped, instance.environment = true, nil
    for _, other in ipairs(groups.instances_of(instance.file)) do
      halt(other)
      other.environment = nil
    end
  end
end

---The innermost new instance whose code is running: it may have asked an older one to spawn.
---@return Instance?
local function find_new_maker()
  local maker, level = nil, 1
  while guard.owner_at(level) do
    local owner = guard.owner_at(level)
    maker, level = owner.born == frame and owner or maker, level + 1
  end
  return maker
end

---@param instance Instance
local function note_lineage(instance)
  local maker = find_new_maker()
  if not maker then
    return
  end
  local lineage = maker.lineage or { depth = 0, started = native.clock_seconds(native.host) }
  instance.lineage = { depth = lineage.depth + 1, started = lineage.started }
end

---@param node Node
---@param file File
---@param index integer
---@return Instance
function instances.create(node, file, index)
  local instance = {
    node = node,
    file = file,
    index = index,
    born = frame,
    stop = stop,
    is_active = false,
    is_running = false,
    is_stopped = file.is_stopped,
    params_hash = 0,
  }
  note_lineage(instance)
  groups.add(instance)
  if owners.attempt then
    table.insert(owners.attempt.instances, instance)
  end
  return instance
end

---Notes each hook that an instance defines, so that a file without one costs nothing in its phase.
---@param file File
---@return table
local function make_metatable(file)
  local function define(environment, name, value)
    rawset(environment, name, value)
    if hook_names[name] then
      file.hooks[hook_names[name]], groups.known_hooks[hook_names[name]] = true, true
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
  if instance.stage or instance.is_stopped or not instance.group then
    return
  end
  local code = files.code(instance.file)
  instance.stage = "loading"
  local fault =
    instances.run_code(instance, code, code.names_params and params.given(instance) or nil)
  instance.stage = "loaded"
  if fault then
    owners.fail(fault, instance)
  end
  refresh(instance)
end

---Takes an instance back to before its file ran.
---@param instance Instance
function instances.unload(instance)
  owners.release_all(instance.possessions)
  instance.stage, instance.environment, instance.params = nil, nil, nil
  refresh(instance)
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
---@return Fault?
local function runaway_lineage(instance)
  local lineage = instance.lineage
  if
    lineage
    and lineage.depth > LONG_LINEAGE
    and native.clock_seconds(native.host) - lineage.started > bridge.time_limit
  then
    local hook = rawget(instance.environment, "on_ready")
      or rawget(instance.environment, "on_destroy")
    return {
      file = instance.file.shown,
      line = type(hook) == "function" and debug.getinfo(hook, "S").linedefined or 1,
      message = string.format(
        "new scripts have spawned each other for more than %g s within one frame",
        bridge.time_limit
      ),
      is_fatal = true,
    }
  end
  return nil
end

---@param instance Instance
local function make_ready(instance)
  if instance.stage ~= "queued" then
    return
  elseif not instance.group or not instance.is_active or instance.is_stopped then
    instance.stage = "loaded"
    return
  end
  local is_reloaded = instance.was_ready == true
  owners.begin_listening(instance)
  instance.stage, instance.was_ready, awaiting_frame[#awaiting_frame + 1] = "ready", true, instance
  refresh(instance)
  local fault = runaway_lineage(instance) or instances.try_hook(instance, "on_ready", is_reloaded)
  if fault then
    owners.fail(fault, instance)
  end
end

---Runs every `on_ready` that is due, and those that they make due.
function instances.run_ready()
  while #awaiting_ready > 0 do
    local batch = awaiting_ready
    awaiting_ready = {}
    for index = 1, #batch do
      make_ready(batch[index])
    end
  end
end

---Lets those that became ready in earlier frames have the frame's hooks. To one that a pause stops,
---the frame in which that ends is still the one in which it began.
function instances.begin_frame()
  frame = frame + 1
  local began_paused, batch, kept = time.game_frame ~= time.frame, awaiting_frame, 0
  for index = 1, #batch do
    local instance = batch[index]
    batch[index], instance.lineage = nil, nil
    if instance.stage == "ready" and instance.group then
      if began_paused and not owners.runs_when_paused(instance) then
        kept = kept + 1
        batch[kept] = instance
      else
        instance.stage = "due"
        refresh(instance)
      end
    end
  end
end

---Ends an instance. Its functions can still be called while its node lives.
---@param instance Instance
---@param says_farewell boolean whether `on_destroy` runs, if `on_ready` has
function instances.finish(instance, says_farewell)
  if not instance.group then
    return
  end
  groups.remove(instance)
  refresh(instance)
  local fault = says_farewell
    and instance.was_ready
    and not instance.is_stopped
    and instances.try_hook(instance, "on_destroy")
  if fault then
    owners.fail(fault, instance)
  end
  owners.release_all(instance.possessions)
end

return instances
