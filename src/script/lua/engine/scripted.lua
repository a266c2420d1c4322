-- Keeps each node's instances in step with its `script` component.

local bridge = require("bridge")
local errors = require("errors")
local ffi = require("ffi")
local files = require("files")
local guard = require("guard")
local handles = require("handles")
local instances = require("instances")
local maths = require("maths")
local native = require("native")
local owners = require("owners")
local params = require("params")
local timers = require("timers")
local values = require("values")

local call, host, notices = native.call, native.host, native.notices

---@class Scripts a node's instances, with false for a script in another language
---@field node Node
---@field [integer] Instance|false

local scripted = {}

---@type table<integer, Scripts>
local by_slot = {}

---@param path string
---@return boolean
local function is_lua(path)
  local ending = string.lower(string.sub(path, -5))
  return ending == ".luau" or string.sub(ending, -4) == ".lua"
end

---The node has been given other params, by C or by `set_component`.
---@param instance Instance
local function take_new_params(instance)
  for name, value in pairs(params.given(instance)) do
    rawset(instance.params, name, value)
  end
  params.apply_defaults(instance, rawget(instance.environment, "defaults"))
end

---@class Chores what needs script code, and so waits until all notices have been read
---@field ended Instance[]
---@field changed Instance[]
---@field active Instance[]

---@type Chores[] those that have been begun and not finished
local open_chores = {}

---@param list Scripts
---@param index integer
---@param takes_part boolean
---@param chores Chores
local function match_script(list, index, takes_part, chores)
  local slot = list.node._slot
  local path = ffi.string(native.script_source(call, slot, index - 1))
  local instance = list[index]
  if not instance or instance.file.path ~= path then
    chores.ended[#chores.ended + 1] = instance or nil
    instance = is_lua(path) and instances.create(list.node, files.get(path), index)
    list[index] = instance
  end
  if not instance then
    return
  end
  local params_hash = native.script_params_hash(call, slot, index - 1)
  if instance.params and instance.params_hash ~= params_hash then
    chores.changed[#chores.changed + 1] = instance
  end
  instance.params_hash = params_hash
  local was_active = instance.is_active
  instance.is_active = takes_part and native.script_is_enabled(call, slot, index - 1)
  if instance.possessions and instance.is_active ~= was_active then
    timers.follow(instance)
  end
  instances.refresh(instance)
  if instance.is_active and not instance.stage then
    chores.active[#chores.active + 1] = instance
  end
end

---@param list Scripts
---@param count integer how many to keep
---@param chores Chores
local function cut(list, count, chores)
  for index = count + 1, #list do
    chores.ended[#chores.ended + 1] = list[index] or nil
  end
  for index = #list, count + 1, -1 do
    list[index] = nil
  end
end

---@param notice ffi.cdata*
---@param chores Chores
local function read_notice(notice, chores)
  local slot, generation = notice.node.index, notice.node.generation
  local list = by_slot[slot]
  if notice.kind == native.NOTICE_DETACHED then
    if list and list.node._generation == generation then
      cut(list, 0, chores)
      by_slot[slot] = nil
    end
    return
  end
  local node = handles.of(slot, generation)
  if not node then
    return
  end
  list = list or { node = node }
  by_slot[slot] = list
  local count = native.script_count(call, slot)
  local takes_part = bit.band(native.traits_of(host, slot), native.TRAITS_IDLE) == 0
  for index = 1, count do
    match_script(list, index, takes_part, chores)
  end
  cut(list, count, chores)
end

---Acts on what has happened to `script` components. New scripts run their files at once, so that
---whoever has spawned them can call them.
function scripted.drain()
  local chores = { ended = {}, changed = {}, active = {} }
  for index = 0, notices.count - 1 do
    read_notice(notices.items[index], chores)
  end
  notices.count = 0
  open_chores[#open_chores + 1], native.has_work[0] = chores, true
  for _, instance in ipairs(chores.ended) do
    instances.finish(instance, handles.is_alive(instance.node))
  end
  for _, instance in ipairs(chores.changed) do
    if instance.group and instance.environment then
      local is_fine, fault = guard.run(instance, take_new_params, instance)
      if not is_fine then
        owners.fail(fault, instance)
      end
    end
  end
  for _, instance in ipairs(chores.active) do
    instances.load(instance)
  end
  if open_chores[#open_chores] == chores then
    open_chores[#open_chores] = nil
  end
end

---Does the chores that were cut short because the script that had caused them passed a limit.
---No script may be running.
---@return boolean were_any
function scripted.catch_up()
  local chores = table.remove(open_chores)
  if not chores then
    return false
  end
  for _, instance in ipairs(chores.ended) do
    instances.finish(instance, handles.is_alive(instance.node))
  end
  for _, instance in ipairs(chores.active) do
    if instance.stage == "loading" then
      instances.unload(instance)
    end
    if instance.is_active then
      instances.load(instance)
    end
  end
  return true
end

---The instances of a live node; do not change the list.
---@param slot integer
---@return (Instance|false)[]?
function scripted.instances_at(slot)
  return by_slot[slot]
end

---Runs `on_destroy` for one wave of destruction.
function scripted.destroy()
  for index = 0, native.dying_count(host) - 1 do
    local slot = native.dying_slot(host, index)
    local list = by_slot[slot]
    handles.note_dying(slot)
    for place = 1, list and #list or 0 do
      if list[place] then
        instances.finish(list[place], true)
      end
    end
  end
end

local conclude_call

---A function that waits makes its caller wait. If its instance ends or is reloaded meanwhile, the
---caller gets nil.
---@param instance Instance
---@param thread thread
---@param seconds number
local function wait_for_call(instance, thread, seconds)
  local environment = instance.environment
  guard.wait(seconds)
  if not instance.group or instance.is_stopped or instance.environment ~= environment then
    return conclude_call(instance, true, nil)
  end
  return conclude_call(instance, guard.run_task(instance, thread))
end

---@param instance Instance
---@param outcome boolean|thread
---@param ... any
function conclude_call(instance, outcome, ...)
  if not instance.group then
    owners.release_all(instance.possessions)
  end
  if outcome == true then
    return ...
  elseif outcome then
    return wait_for_call(instance, outcome, (...))
  end
  owners.fail((...), instance)
  return nil
end

---@param instance Instance
---@param name string
---@return function?
local function find_function(instance, name)
  instances.load(instance)
  local wanted = not instance.is_stopped
    and instance.environment
    and rawget(instance.environment, name)
  return type(wanted) == "function" and wanted or nil
end

---@param slot integer
---@param index integer
---@param name string
---@param ... any
---@return boolean has_run, any result
local function call_other_language(slot, index, name, ...)
  values.reset()
  call.arguments[0].value = values.list_to_native(...)
  local has_run = bridge.call_other_language(slot, index - 1, name)
  local result = values.from_native(call.result.value)
  guard.look()
  if notices.count ~= 0 then
    scripted.drain()
  end
  return has_run, result
end

---A fault stops the script that was called, and the caller gets nil.
---@param node Node
---@param name string
---@param ... any
---@return any ...
function scripted.call(node, name, ...)
  local slot = handles.slot_of(node, "call")
  if type(name) ~= "string" then
    errors.raise("call: 'name' must be a string, not %s", maths.type_of(name))
  end
  local list = by_slot[slot]
  for index = 1, list and #list or 0 do
    local instance = list[index]
    if instance == false then
      local has_run, result = call_other_language(slot, index, name, ...)
      if has_run then
        return result
      end
    elseif instance and native.script_is_enabled(call, slot, index - 1) then
      local wanted = find_function(instance, name)
      if wanted then
        return conclude_call(instance, guard.run_call(instance, wanted, ...))
      end
    end
  end
  return nil
end

---Answers the call that the engine or another language is making to one script.
---@param slot integer
---@param index integer
---@return boolean has_run
function scripted.answer(slot, index)
  if notices.count ~= 0 then
    scripted.drain()
  end
  local instance = by_slot[slot] and by_slot[slot][index]
  local wanted = instance and find_function(instance, ffi.string(native.incoming_function(host)))
  if not wanted then
    return false
  end
  local arguments = native.incoming_arguments(host)
  local given = values.from_native(arguments)
  local result =
    conclude_call(instance, guard.run(instance, wanted, unpack(given, 1, arguments.count)))
  values.reset()
  call.result.value = values.to_native(result, true)
  return true
end

---@param slot integer
---@param index integer
---@return table? params as they are now; nil if the script has none of its own
function scripted.live_params(slot, index)
  local instance = by_slot[slot] and by_slot[slot][index]
  return instance and instance.params or nil
end

return scripted
