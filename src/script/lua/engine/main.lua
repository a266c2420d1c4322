-- The entries through which C drives Lua. From the bottom up, the modules are:
--
--   native, absent, errors, guard, slowness    the C side, and scripts' limits and faults
--   maths, handles, tokens, order, values, views, edits    what scripts hold
--   bindings, library, sandbox, chunks, printing, api      what scripts can call
--   files, owners, params, groups, instances, timers, calls    scripts on nodes, in scripts/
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
local calls = require("calls")
local events = require("events")
local ffi = require("ffi")
local groups = require("groups")
local handles = require("handles")
local inspection = require("inspection")
local instances = require("instances")
local native = require("native")
local order = require("order")
local test = require("test")
local timers = require("timers")
local values = require("values")

local entries = {
  settle = instances.settle,
  destroy = instances.destroy,
  begin_events = events.begin,
  deliver_events = events.deliver,
  deliver_touches = require("touches").deliver,
  step_test = test.step,
}
for name, entry in pairs(require("reload")) do
  entries[name] = entry
end

---@param seconds number
function entries.update(seconds)
  handles.sweep()
  order.close_walks()
  native.rw_host_begin_frame(native.host)
  instances.tidy()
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
  instances.drain()
  handles.set_state(handles.at(native.ROOT_SLOT), nil)
  instances.tidy(true)
  -- Rare branches go on gaining traces for hours, and only a flush lets go of any.
  jit.flush()
end

---Makes a script's params the result of the engine's call.
---@param id integer
---@return boolean
function entries.give_params(id)
  local params = instances.by_id[id] and instances.by_id[id].params or nil
  if params then
    values.reset()
    native.call.result.value = values.to_native(params, true)
  end
  return params ~= nil
end

---Makes what the function gives the result of the engine's call. A limit that an outer Lua call
---has passed cannot unwind through the language in between; that call meets it again afterwards.
---@param id integer
---@return boolean has_run
function entries.answer_call(id)
  local is_fine, has_run = pcall(calls.answer, id)
  if not is_fine then
    native.call.result.value = nil
  end
  return has_run ~= false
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
