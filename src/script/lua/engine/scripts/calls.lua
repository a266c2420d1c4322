-- Calls to the functions of a node's scripts: from Lua, from the engine and from other languages.

local bridge = require("bridge")
local errors = require("errors")
local ffi = require("ffi")
local guard = require("guard")
local handles = require("handles")
local instances = require("instances")
local maths = require("maths")
local native = require("native")
local owners = require("owners")
local values = require("values")

local call, host, notices = native.call, native.host, native.notices

local calls = {}

local conclude_call

---A function that waits makes its caller wait. If its instance ends or is reloaded meanwhile, the
---caller gets nil.
---@param instance Instance
---@param thread thread
---@param seconds number
local function wait_for_call(instance, thread, seconds)
  local environment = instance.environment
  guard.wait(seconds)
  local state = instance.state
  if instance.environment ~= environment or state.has_ended or state.is_stopped then
    return conclude_call(instance, true, nil)
  end
  return conclude_call(instance, guard.run_task(instance, thread))
end

---@param instance Instance
---@param outcome boolean|thread
---@param ... any
function conclude_call(instance, outcome, ...)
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
  local wanted = instance.environment and rawget(instance.environment, name)
  return type(wanted) == "function" and not instance.state.is_stopped and wanted or nil
end

---@param slot integer
---@param index integer
---@param name string
---@param ... any
---@return boolean has_run, any result
local function call_other_language(slot, index, name, ...)
  values.reset()
  call.arguments[0].value = values.list_to_native(...)
  local has_run = bridge.call_other_language(slot, index, name)
  local result = values.from_native(call.result.value)
  guard.look()
  if notices.count ~= 0 then
    instances.drain()
  end
  return has_run, result
end

---A fault stops the script that was called, and the caller gets nil.
---@param node Node
---@param name string
---@param ... any
---@return any ...
function calls.call(node, name, ...)
  local slot = handles.slot_of(node, "call")
  if type(name) ~= "string" then
    errors.raise("call: 'name' must be a string, not %s", maths.type_of(name))
  end
  local index = native.next_script(host, slot, 0)
  while index >= 0 do
    local instance = instances.by_id[native.instance_at(host, slot, index)]
    local wanted = instance and find_function(instance, name)
    if wanted then
      return conclude_call(instance, guard.run_call(instance, wanted, ...))
    elseif not instance then
      local has_run, result = call_other_language(slot, index, name, ...)
      if has_run then
        return result
      end
    end
    index = native.next_script(host, slot, index + 1)
  end
  return nil
end

---Answers the call that the engine or another language is making to one script.
---@param id integer
---@return boolean has_run
function calls.answer(id)
  instances.drain()
  local instance = instances.by_id[id]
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

return calls
