-- `timer.after`, `timer.every` and `wait`. The engine says when each is due.

local errors = require("errors")
local guard = require("guard")
local maths = require("maths")
local native = require("native")
local owners = require("owners")

local tasks, next_timer, conclude =
  native.tasks, native.rw_tasks_next_timer, native.rw_tasks_conclude_timer
local owner_of, callbacks, threads = owners.of_task, owners.callbacks, owners.threads

local timers = {}

---@param seconds any
---@param name string
local function check_seconds(seconds, name)
  if type(seconds) ~= "number" or seconds ~= seconds then
    errors.raise(
      "%s: 'seconds' must be a number, not %s",
      name,
      seconds ~= seconds and "nan" or maths.type_of(seconds)
    )
  end
end

local adopt = owners.adopter("timer")

---@param name string
---@param seconds number
---@param callback function
---@param repeats boolean
---@return table
local function start(name, seconds, callback, repeats)
  check_seconds(seconds, name)
  if type(callback) ~= "function" then
    errors.raise("%s: 'callback' must be a function, not %s", name, maths.type_of(callback))
  end
  local owner = guard.owner
  local handle =
    native.rw_tasks_add_timer(tasks, owner.state, seconds, repeats, owner.is_test == true)
  return adopt(handle, callback, name)
end

function timers.after(seconds, callback)
  return start("timer.after", seconds, callback, false)
end

function timers.every(seconds, callback)
  return start("timer.every", seconds, callback, true)
end

function timers.wait(seconds)
  check_seconds(seconds or 0, "wait")
  guard.wait(math.max(seconds or 0, 0))
end

---@param id integer
local function fire(id)
  local owner, callback = owner_of[id], callbacks[id]
  local outcome, detail = guard.run_task(owner, threads[id] or callback)
  if not outcome then
    errors.blame(detail, callback)
    owners.fail(detail, owner)
  end
  local waits = type(outcome) == "thread"
  if conclude(tasks, waits and detail or -1) and (waits or threads[id]) then
    threads[id] = waits and outcome or nil
  end
end

---Fires the timers that are due. One has no callback if memory ran out as it was being made.
function timers.run()
  local id = next_timer(tasks)
  while id ~= 0 do
    if callbacks[id] then
      fire(id)
    else
      conclude(tasks, -1)
    end
    id = next_timer(tasks)
  end
  owners.sweep()
end

return timers
