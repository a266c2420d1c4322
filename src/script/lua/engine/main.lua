-- The entries through which C drives Lua. From the bottom up, the modules are:
--
--   native, absent, errors, guard, slowness    the C side, and scripts' limits and faults
--   maths, handles, tokens, ranking, order, tours, values, views, edits    what scripts hold
--   bindings, library, patterns, sandbox, chunks, printing, api    what scripts can call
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
local groups = require("groups")
local handles = require("handles")
local inspection = require("inspection")
local instances = require("instances")
local native = require("native")
local test = require("test")
local timers = require("timers")
local values = require("values")

local entries = {
  settle = instances.settle,
  destroy = instances.destroy,
  begin_events = events.begin,
  deliver_events = events.deliver,
  deliver_touches = require("touches").deliver,
  check = inspection.check,
  start_test = test.start,
  resume_test = test.resume,
}
for name, entry in pairs(require("reload")) do
  entries[name] = entry
end

---@param seconds number
function entries.update(seconds)
  handles.sweep()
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

---Makes a table the result of the engine's call.
---@param given table?
---@return boolean
local function give(given)
  if given then
    values.reset()
    native.call.result.value = values.to_native(given, true)
  end
  return given ~= nil
end

---@param id integer an instance's
function entries.give_params(id)
  return give(instances.by_id[id] and instances.by_id[id].params or nil)
end

---@param id integer a file's
function entries.give_defaults(id)
  return give(inspection.defaults(id))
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

return entries
