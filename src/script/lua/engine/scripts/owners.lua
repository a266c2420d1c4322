-- What script code runs on behalf of: an instance, a module or the test. The engine keeps its
-- timers and subscriptions (see engine/tasks/tasks.h), and their functions are here.

local errors = require("errors")
local ffi = require("ffi")
local guard = require("guard")
local native = require("native")

local tasks, take_ended = native.tasks, native.rw_tasks_take_ended

---@class Owner
---@field file File
---@field state ffi.cdata* an rw_owner, or an rw_instance, which begins with one
---@field node Node? that of an instance
---@field is_test boolean?
---@field is_overdue boolean? its hook is left over from before a pause: see engine/events.h
---@field stop (fun(owner: Owner, fault: Fault))? what a fault does to it

-- Each is by a task's id. An owner lives as long as it has a task, since the engine points into it.
local owner_of, callbacks, threads = {}, {}, {}
local owners = { of_task = owner_of, callbacks = callbacks, threads = threads }

---One that is no instance.
---@param file File
---@return Owner
function owners.create(file)
  return { file = file, state = ffi.new("rw_owner", { is_running = true }) }
end

---Lets go of the functions of the tasks that have ended.
function owners.sweep()
  local id = take_ended(tasks)
  while id ~= 0 do
    -- Even a nil adds a key, and this may run when there is no memory left.
    if callbacks[id] then
      owner_of[id], callbacks[id] = false, false
    end
    if threads[id] then
      threads[id] = nil
    end
    id = take_ended(tasks)
  end
end

---@param owner Owner?
function owners.release(owner)
  if owner then
    native.rw_owner_release(tasks, owner.state)
    owners.sweep()
  end
end

---Reports a fault, and stops whoever had it.
---@param fault Fault
---@param owner Owner
function owners.fail(fault, owner)
  local node = owner.node
  if not fault.file then
    fault.file, fault.line = owner.file.shown, 1
  end
  errors.report_once(
    fault,
    node and node:is_valid() and node:name() ~= "" and "node '" .. node:name() .. "'" or nil
  )
  if owner.stop then
    owner.stop(owner, fault)
  end
  owners.release(owner)
  if fault.is_fatal then
    guard.recover_memory()
  end
end

---Gives a function that keeps the callback of the running script's new task, and gives the token
---that the script gets for it.
---@param name string
---@return fun(handle: number, callback: function, operation: string): table
function owners.adopter(name)
  local handles = setmetatable({}, { __mode = "k" })
  local methods = {}
  function methods.cancel(token)
    native.rw_tasks_cancel(
      tasks,
      handles[token] or errors.raise("call it with a colon, as in %s:cancel()", name)
    )
    owners.sweep()
  end
  local metatable = { __index = methods, __metatable = false }
  return function(handle, callback, operation)
    if handle == 0 then
      errors.raise("%s: out of memory", operation)
    end
    local id, token = handle % native.MOST_TASKS, setmetatable({}, metatable)
    owner_of[id], callbacks[id], handles[token] = guard.owner, callback, handle
    return token
  end
end

return owners
