-- The entries through which C drives Lua. From the bottom up, the modules are:
--
--   native, absent, errors, guard, slowness    the C side, and scripts' limits and faults
--   maths, handles, tokens, order, values, views, edits    what scripts hold
--   bindings, library, sandbox, chunks, printing, api      what scripts can call
--   files, owners, params, groups, instances, timers, scripted    scripts on nodes
--   held, events, touches, modules, reload, test, inspection

-- A game has many small hooks, each with traces of its own.
require("jit.opt").start(
  "maxtrace=30000",
  "maxmcode=65536",
  "sizemcode=256",
  "maxside=200",
  "loopunroll=30"
)

require("api")
local events = require("events")
local ffi = require("ffi")
local groups = require("groups")
local handles = require("handles")
local inspection = require("inspection")
local instances = require("instances")
local native = require("native")
local order = require("order")
local reload = require("reload")
local scripted = require("scripted")
local test = require("test")
local timers = require("timers")
local values = require("values")

local entries = {
  destroy = scripted.destroy,
  begin_events = events.begin,
  deliver_events = events.deliver,
  deliver_touches = require("touches").deliver,
  reload = reload.poll,
  step_test = test.step,
}

function entries.settle()
  scripted.drain()
  repeat
    instances.run_ready()
  until not scripted.catch_up()
end

---@param seconds number
function entries.update(seconds)
  handles.sweep()
  order.close_walks()
  events.tidy()
  groups.tidy()
  instances.begin_frame()
  groups.run_hook("on_update", seconds)
  timers.run()
end

---@param seconds number
function entries.fixed_update(seconds)
  groups.run_hook("on_fixed_update", seconds)
end

---@param seconds number
function entries.late_update(seconds)
  groups.run_hook("on_late_update", seconds)
end

function entries.leave_scene()
  events.forget_waiting()
  scripted.drain()
  handles.set_state(handles.at(native.ROOT_SLOT), nil)
  groups.tidy(true)
  -- Rare branches go on gaining traces for hours, and only a flush lets go of any.
  jit.flush()
end

---Makes a script's params the result of the engine's call.
---@param slot integer
---@param index integer from 0
---@return boolean
function entries.give_params(slot, index)
  local params = scripted.live_params(slot, index + 1)
  if params then
    values.reset()
    native.call.result.value = values.to_native(params, true)
  end
  return params ~= nil
end

---Makes what the function gives the result of the engine's call. A limit that an outer Lua call
---has passed cannot unwind through the language in between; that call meets it again afterwards.
---@param slot integer
---@param index integer from 0
---@return boolean has_run
function entries.answer_call(slot, index)
  local is_fine, has_run = pcall(scripted.answer, slot, index + 1)
  if not is_fine then
    native.call.result.value = nil
  end
  return has_run ~= false
end

---@param slot integer
---@param index integer from 0
---@return boolean?
function entries.is_stopped(slot, index)
  local list = scripted.instances_at(slot)
  return list and list[index + 1] and list[index + 1].is_stopped
end

---The first argument of the engine's call.
---@return string
local function given_file()
  return ffi.string(native.call.arguments[0].text)
end

function entries.check()
  inspection.check(given_file())
end

---Makes a script's defaults the result of the engine's call.
---@return boolean
function entries.give_defaults()
  local defaults = inspection.defaults(given_file())
  if defaults then
    values.reset()
    native.call.result.value = values.to_native(defaults, true)
  end
  return defaults ~= nil
end

function entries.start_test()
  test.start(given_file())
end

return entries
