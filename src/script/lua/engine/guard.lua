-- Runs script code within its limits of time, memory and stack.
--
-- Each call runs on a coroutine of the engine's, since one that has died of an error, even of a
-- lack of memory, still shows where it was. A script's countdown (see instrument.h) calls
-- `guard.look` now and then. A call's clock starts at its first look, so a short call is free.
-- It counts the processor time of the thread.

local bridge = require("bridge")
local errors = require("errors")
local ffi = require("ffi")
local native = require("native")

local create, resume, yield, running =
  coroutine.create, coroutine.resume, coroutine.yield, coroutine.running
local host, engine, memory = native.host, native.engine, native.memory
local clock_seconds, stack_depth = native.rw_engine_work_clock, native.stack_depth
local is_profiled = bridge.is_profiled

local STEPS_BETWEEN_LOOKS = 100
local SLOW_STEPS = 0.005 -- seconds between two looks, past which the next comes sooner
local DEEPEST_NESTING = 150
local DEEPEST_STACK = 2 ^ 20
local DONE, WAITING = {}, {}

---@class Guard
---@field owner Owner? whose code is running
---@field serial integer with `owner`, tells one call from the next
local guard = { owner = nil, serial = 0, FIRST_COUNT = STEPS_BETWEEN_LOOKS }

---One for each call that is under way; the first is the outermost.
---@class Level
---@field owner Owner? saved while a deeper call runs, and so is `serial`
---@field serial integer?
---@field thread thread? the engine's, while the call is under way
---@field timed_owner Owner? the call that `started` belongs to, with `timed_serial`
---@field timed_serial integer?
---@field started number?

---@type Level[]
local levels = {}
for level = 1, DEEPEST_NESTING do
  levels[level] = {}
end
local depth, last_serial, last_look = 0, 0, 0
local memory_allowance = memory.limit

---Set once a limit is passed, until the call at `level` has been unwound.
---@type {level: integer, fault: Fault}?
local trip

---@type thread[]
local idle_threads = {}
---@type table<thread, boolean> true for those that may wait
local engine_threads = setmetatable({}, { __mode = "k" })

local function memory_message()
  return string.format(
    "scripts hold more than their limit of %g MiB of memory",
    memory_allowance / 2 ^ 20
  )
end

---@param level integer
---@param message string
local function set_trip(level, message)
  trip = { level = level, fault = { message = message, is_fatal = true } }
  -- A script that an outer one has called is not to blame, and the outer one is found later.
  if level == depth then
    trip.fault.file, trip.fault.line = errors.where()
  end
end

---@return boolean
local function is_over_memory()
  if memory.used <= memory.limit then
    return false
  end
  collectgarbage()
  return memory.used > memory.limit
end

---@param now number
local function look_at_clocks(now)
  levels[depth].owner, levels[depth].serial = guard.owner, guard.serial
  local culprit = 1
  for index = 1, depth do
    local level = levels[index]
    if level.timed_owner ~= level.owner or level.timed_serial ~= level.serial then
      level.timed_owner, level.timed_serial, level.started = level.owner, level.serial, now
    elseif now - level.started > bridge.time_limit / 2 then
      culprit = index
    end
  end
  if now - levels[1].started > bridge.time_limit then
    set_trip(
      culprit,
      string.format("the script has run for more than %g s without returning", bridge.time_limit)
    )
  end
end

---Raises if the running script has passed a limit.
---@return integer steps until the next look
function guard.look()
  local now = clock_seconds(engine)
  if depth > 0 and not trip then
    if memory.refused or is_over_memory() then
      set_trip(depth, memory_message())
    else
      look_at_clocks(now)
    end
  end
  if trip then
    error(trip.fault.message, 0)
  end
  if stack_depth(host) > DEEPEST_STACK then
    errors.raise("stack overflow")
  end
  local was_slow = now - last_look > SLOW_STEPS and levels[1].started ~= now
  last_look = now
  return was_slow and 4 or STEPS_BETWEEN_LOOKS
end

---For what catches errors on a script's behalf: a passed limit is not the script's to catch.
function guard.raise_if_tripped()
  if trip or memory.refused then
    guard.look()
  end
end

---@param message string
function guard.refuse_memory(message)
  set_trip(depth, message .. ": " .. memory_message():gsub("hold", "would hold"))
  error(trip.fault.message, 0)
end

---Call once whatever a stopped script held has been let go. What it has left in shared tables is
---not held against the others.
function guard.recover_memory()
  collectgarbage()
  memory.refused = false
  memory.limit = math.max(memory_allowance, memory.used + memory_allowance / 4)
end

---Has the profile count the time from now on for a file.
---@param file File
local function charge(file)
  if is_profiled then
    native.rw_host_charge(host, file.state)
  end
end
guard.charge = charge

---@param body function
---@param ... any
local function serve(body, ...)
  return serve(yield(DONE, body(...)))
end

---@param thread thread
---@param thrown any
---@return Fault
local function find_fault(thread, thrown)
  if not trip and memory.refused then
    local file, line = errors.where(thread)
    return { file = file, line = line, message = memory_message(), is_fatal = true }
  elseif not trip then
    return errors.explain(thread, thrown)
  elseif trip.level <= depth then
    error(thrown, 0)
  end
  local fault = trip.fault
  trip = nil
  if not fault.file then
    fault.file, fault.line = errors.where(thread)
  end
  for index = 1, depth do
    levels[index].timed_serial = nil
  end
  return fault
end

---@param thread thread
---@param thrown any
---@return Fault
local function fault_of(thread, thrown)
  local fault, threads = find_fault(thread, thrown), { thread }
  if depth > 0 and running() ~= levels[depth].thread then
    threads[2] = running()
  end
  for level = depth, 1, -1 do
    threads[#threads + 1] = levels[level].thread
  end
  errors.trace(fault, thrown, threads)
  return fault
end

---@param thread thread
---@param is_alive boolean
---@param signal any
---@param ... any
local function finish(thread, is_alive, signal, ...)
  local owner = guard.owner
  levels[depth].thread, depth = nil, depth - 1
  if depth > 0 then
    local level = levels[depth]
    guard.owner, guard.serial = level.owner, level.serial
    if is_profiled and level.owner then
      charge(level.owner.file)
    end
  else
    guard.owner, last_serial = nil, math.max(last_serial, guard.serial)
  end
  if not is_alive or trip then
    return false, fault_of(thread, signal), owner
  elseif signal == WAITING then
    return thread, ...
  end
  idle_threads[#idle_threads + 1] = thread
  if depth == 0 and is_over_memory() then
    return false, { message = memory_message(), is_fatal = true }, owner
  end
  return true, ...
end

---@param owner Owner?
local function descend(owner)
  if depth == DEEPEST_NESTING then
    errors.raise("stack overflow: scripts call each other more than %d deep", DEEPEST_NESTING)
  elseif depth > 0 then
    levels[depth].owner, levels[depth].serial = guard.owner, guard.serial
    -- Files that spawn each other as they load pass no countdown of their own.
    if last_serial % STEPS_BETWEEN_LOOKS == 0 then
      guard.look()
    end
  end
  depth, last_serial = depth + 1, last_serial + 1
  guard.owner, guard.serial = owner, last_serial
  if is_profiled and owner then
    charge(owner.file)
  end
end

---@param may_wait boolean
---@return thread
local function take_thread(may_wait)
  local thread = idle_threads[#idle_threads] or create(serve)
  idle_threads[#idle_threads] = nil
  engine_threads[thread], levels[depth].thread = may_wait, thread
  return thread
end

---Gives true and the results; or false, the fault and whose it is.
---@param owner Owner?
---@param body function
---@param ... any
---@return boolean, any ...
function guard.run(owner, body, ...)
  descend(owner)
  local thread = take_thread(false)
  return finish(thread, resume(thread, body, ...))
end

---Like `run`, or with a thread like going on with it. A body that waits gives its thread and the
---seconds.
---@param owner Owner
---@param task function|thread
---@return boolean|thread, any ...
function guard.run_task(owner, task)
  descend(owner)
  if type(task) == "thread" then
    levels[depth].thread = task
    return finish(task, resume(task))
  end
  local thread = take_thread(true)
  return finish(thread, resume(thread, task))
end

---Like `run`, but the body may wait, as in `run_task`, if the code that is running may.
---@param owner Owner
---@param body function
---@param ... any
---@return boolean|thread, any ...
function guard.run_call(owner, body, ...)
  local caller = levels[depth].thread
  descend(owner)
  local thread =
    take_thread(engine_threads[caller] and caller == running() and coroutine.isyieldable())
  return finish(thread, resume(thread, body, ...))
end

---@param seconds number
function guard.wait(seconds)
  local may_wait = engine_threads[running()]
  if not may_wait then
    errors.raise(
      "%s, %s",
      ffi.string(native.rw_why_no_wait(engine)),
      may_wait == nil and "outside any coroutine of the script's own"
        or "as in timer.after(0, function() ... end)"
    )
  end
  yield(WAITING, seconds)
end

---Whose call is under way at a level, of which the outermost is 1; nil past the innermost.
---@param level integer
---@return Owner?
function guard.owner_at(level)
  if level < depth then
    return levels[level].owner
  end
  return level == depth and guard.owner or nil
end

---@param owner Owner
---@return boolean
function guard.is_under_way(owner)
  for level = 1, depth do
    if guard.owner_at(level) == owner then
      return true
    end
  end
  return false
end

---@return boolean
function guard.is_on_engine_thread()
  return engine_threads[running()] ~= nil
end

return guard
