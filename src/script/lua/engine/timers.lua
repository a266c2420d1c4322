-- `timer.after`, `timer.every` and `wait`. The engine says when each is due: see engine/tasks/schedule.h.

local errors = require("errors")
local guard = require("guard")
local maths = require("maths")
local native = require("native")
local owners = require("owners")

local host, schedule = native.host, native.timers

---@class Timer: Possession
---@field id integer
---@field callback function?
---@field thread thread? of a callback that is waiting

local timers = {}

---@type table<integer, Timer|false>
local by_id = {}

---@param timer Timer
local function on_release(timer)
  native.rw_schedule_remove(schedule, timer.id)
  by_id[timer.id], timer.callback, timer.thread = false, nil, nil
end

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

local make_token = owners.token_maker("timer")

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
  local slot = owner.node and owner.node._slot or -1
  local id = native.start_timer(host, seconds, repeats, slot, owner.is_test == true)
  if id == 0 then
    errors.raise("%s: out of memory", name)
  elseif owner.is_active == false then
    native.rw_schedule_hold(schedule, id, true)
  end
  local timer = { id = id, callback = callback, on_release = on_release }
  by_id[id] = timer
  owners.adopt(timer)
  return make_token(timer)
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

---Stops the timers of an instance that takes no part, and starts them again when it does.
---@param instance Instance
function timers.follow(instance)
  for possession in pairs(instance.possessions) do
    if possession.on_release == on_release then
      native.rw_schedule_hold(schedule, possession.id, not instance.is_active)
    end
  end
end

---@param timer Timer
local function fire(timer)
  local outcome, detail = guard.run_task(timer.owner, timer.thread or timer.callback)
  if not outcome then
    errors.blame(detail, timer.callback)
    owners.fail(detail, timer.owner)
  end
  if timer.is_over then
    return
  elseif type(outcome) == "thread" then
    timer.thread = outcome
    native.rw_schedule_wait(schedule, timer.id, detail)
  elseif outcome and native.rw_schedule_repeat(schedule, timer.id) then
    timer.thread = nil
  else
    owners.release(timer)
  end
end

---Fires the timers that are due. Like the frame's hooks, none does in the frame of `on_ready`.
function timers.run()
  local id = native.rw_schedule_next(schedule)
  while id ~= 0 do
    local timer = by_id[id]
    if not timer then
      -- Memory ran out as it was being made.
      native.rw_schedule_remove(schedule, id)
    elseif timer.owner.is_running and timer.owner.stage ~= "ready" then
      fire(timer)
    else
      native.rw_schedule_defer(schedule, id)
    end
    id = native.rw_schedule_next(schedule)
  end
end

return timers
