-- `timer.after`, `timer.every` and `wait`.

local errors = require("errors")
local guard = require("guard")
local maths = require("maths")
local native = require("native")
local owners = require("owners")

local time, floor = native.time, math.floor

-- Thirty sixtieths add up to a little under a half.
local SLACK = 1e-7

---@class Timer: Possession
---@field callback function?
---@field thread thread? of a callback that is waiting
---@field period number?
---@field beat number when the callback was last due
---@field due number
---@field serial integer the earlier timer goes first
---@field queue Queue
---@field is_queued boolean?

---@class Queue a binary heap of timers on one of the engine's clocks
---@field clock "now"|"unpaused"
---@field stale integer how many of them are over
---@field [integer] Timer

local timers = { SLACK = SLACK }

---@type Queue, Queue
local game_queue, unpaused_queue = { clock = "now", stale = 0 }, { clock = "unpaused", stale = 0 }
---@type Timer[] due, while their owners cannot run
local held = {}
local last_serial = 0

---@param first Timer
---@param second Timer
---@return boolean
local function is_earlier(first, second)
  return first.due < second.due or first.due == second.due and first.serial < second.serial
end

---@param timer Timer
local function push(timer)
  local queue = timer.queue
  local place = #queue + 1
  while place > 1 and is_earlier(timer, queue[floor(place / 2)]) do
    queue[place] = queue[floor(place / 2)]
    place = floor(place / 2)
  end
  queue[place], timer.is_queued = timer, true
end

---@param queue Queue
---@return Timer
local function pop(queue)
  local first, last = queue[1], table.remove(queue)
  local count, place = #queue, 1
  while place * 2 <= count do
    local child = place * 2
    child = child < count and is_earlier(queue[child + 1], queue[child]) and child + 1 or child
    if not is_earlier(queue[child], last) then
      break
    end
    queue[place], place = queue[child], child
  end
  if count > 0 then
    queue[place] = last
  end
  first.is_queued = false
  queue.stale = queue.stale - (first.is_over and 1 or 0)
  return first
end

---Long timers of short-lived owners would otherwise pile up.
---@param queue Queue
local function drop_stale(queue)
  local live = {}
  for place = #queue, 1, -1 do
    live[#live + 1] = not queue[place].is_over and queue[place] or nil
    queue[place] = nil
  end
  queue.stale = 0
  for _, timer in ipairs(live) do
    push(timer)
  end
end

---@param timer Timer
local function on_release(timer)
  timer.callback, timer.thread = nil, nil
  timer.queue.stale = timer.queue.stale + (timer.is_queued and 1 or 0)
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
  local queue = (owner.is_test or owner.node and owners.runs_when_paused(owner)) and unpaused_queue
    or game_queue
  local due = time[queue.clock] + math.max(seconds, 0)
  last_serial = last_serial + 1
  local timer = {
    callback = callback,
    period = repeats and math.max(seconds, 0) or nil,
    beat = due,
    due = due,
    serial = last_serial,
    queue = queue,
    on_release = on_release,
  }
  owners.adopt(timer)
  push(timer)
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

---@param timer Timer
local function fire(timer)
  local outcome, detail = guard.run_task(timer.owner, timer.thread or timer.callback)
  local now = time[timer.queue.clock]
  if not outcome then
    errors.blame(detail, timer.callback)
    owners.fail(detail, timer.owner)
  end
  if timer.is_over then
    return
  elseif type(outcome) == "thread" then
    timer.thread, timer.due = outcome, now + detail
  elseif timer.period and outcome then
    -- Beats that a long frame or a wait has passed are not made up for.
    timer.beat = math.max(timer.beat + timer.period, now)
    timer.thread, timer.due = nil, timer.beat
  else
    return owners.release(timer)
  end
  push(timer)
end

---@param queue Queue
local function take_due(queue)
  if queue.stale > 64 and queue.stale * 2 > #queue then
    drop_stale(queue)
  end
  local now = time[queue.clock] + SLACK
  while queue[1] and queue[1].due <= now do
    held[#held + 1] = pop(queue)
  end
end

---Fires the timers that are due. Those that they start wait for the next frame.
function timers.run()
  take_due(game_queue)
  take_due(unpaused_queue)
  local count, kept = #held, 0
  for index = 1, count do
    local timer = held[index]
    if not timer.is_over and owners.may_run(timer.owner) then
      fire(timer)
    elseif not timer.is_over then
      kept = kept + 1
      held[kept] = timer
    end
  end
  for index = count, kept + 1, -1 do
    held[index] = nil
  end
end

return timers
