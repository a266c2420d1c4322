-- Lua's side of the event bus. A payload from Lua stays a Lua value, and is found by its token.

local errors = require("errors")
local ffi = require("ffi")
local guard = require("guard")
local held = require("held")
local instances = require("instances")
local maths = require("maths")
local native = require("native")
local owners = require("owners")
local values = require("values")

local host, time, emit, type, rawget = native.host, native.time, native.emit, type, rawget
local engine, tasks, next_delivery = native.engine, native.tasks, native.rw_host_next_delivery
local owner_of, callbacks = owners.of_task, owners.callbacks

local events = {}

-- Two sets take turns: one is being delivered while the other is being filled.
local payloads, spare_payloads, last_token = {}, {}, 0
---@type table<number, any> of the events that a pause holds, by serial
local held_payloads = {}

---@param name string
---@param payload any
function events.emit(name, payload)
  if type(name) ~= "string" then
    errors.raise("events.emit: 'name' must be a string, not %s", maths.type_of(name))
  end
  last_token = last_token + 1
  payloads[last_token] = payload
  local status = emit(host, name, last_token, time.paused and guard.owner.is_overdue == true)
  if status ~= 0 then
    errors.handle_status(status, "events.emit")
  end
end

---Lets go of the payloads of the events that the engine has dropped.
function events.forget_waiting()
  payloads, held_payloads, last_token = {}, {}, 0
end

local adopt = owners.adopter("subscription")

---@param name string
---@param handler function
---@return table
function events.on(name, handler)
  if type(name) ~= "string" or type(handler) ~= "function" then
    errors.raise(
      "events.on takes a name and a function, not %s and %s",
      maths.type_of(name),
      maths.type_of(handler)
    )
  end
  local owner = guard.owner
  local handle = native.rw_tasks_subscribe(tasks, owner.state, name, not owner.node)
  return adopt(handle, handler, "events.on")
end

---@class Batch the events of one frame
---@field queue ffi.cdata*
---@field count integer
---@field payloads table<integer, any>
---@field returned table<number, any>? the payloads that are coming again, by earlier serial

---@param batch Batch
---@param event ffi.cdata*
---@return any
local function payload_of(batch, event)
  if event.sender ~= host then
    return values.from_native(event.payload)
  elseif event.earlier_serial == 0 then
    return batch.payloads[event.token]
  end
  return batch.returned[event.earlier_serial]
end

local delivery, count = ffi.new("rw_delivery"), ffi.new("uint32_t[1]")

---@param batch Batch
local function deliver_rest(batch)
  local index, payload
  while next_delivery(host, delivery) do
    if delivery.event ~= index then
      index, payload = delivery.event, payload_of(batch, batch.queue[delivery.event])
    end
    local task = delivery.task
    local owner = task ~= 0 and owner_of[task] or instances.by_id[delivery.instance]
    if owner then
      guard.owner, guard.serial = owner, guard.serial + 1
      guard.charge(owner.file)
      if task ~= 0 then
        callbacks[task](payload)
      elseif owner.environment and rawget(owner.environment, "on_event") then
        owner.environment.on_event(ffi.string(batch.queue[index].name), payload)
      end
    end
  end
end

---Puts the payloads into a form that other languages can read.
---@param batch Batch
local function share_payloads(batch)
  for index = 0, batch.count - 1 do
    local event = batch.queue[index]
    if event.sender == host and event.payload == nil and payload_of(batch, event) ~= nil then
      values.reset()
      native.share_payload(host, index, values.to_native(payload_of(batch, event), true))
    end
  end
end

---@type Batch?
local upcoming

---Comes before any reader of this frame's events, which may call a script that emits more.
function events.begin()
  local queue = native.rw_events_current(engine, count)
  upcoming = { queue = queue, count = count[0], payloads = payloads }
  payloads, spare_payloads, last_token = spare_payloads, payloads, 0
  if queue[0].earlier_serial ~= 0 then
    upcoming.returned, held_payloads = held.without_dead_nodes(held_payloads), {}
  end
  if native.rw_events_are_shared(engine) then
    share_payloads(upcoming)
  end
end

function events.deliver()
  local batch = upcoming
  if not batch then
    return
  end
  upcoming = nil
  instances.sync()
  repeat
    local is_fine, fault, owner = guard.run(nil, deliver_rest, batch)
    if not is_fine then
      owners.fail(fault, owner or error(fault.message, 0))
    end
  until is_fine
  for index = 0, native.rw_events_are_held(engine) and batch.count - 1 or -1 do
    local event = batch.queue[index]
    if event.is_held and event.sender == host then
      held_payloads[event.serial] = payload_of(batch, event)
    end
  end
  require("table.clear")(spare_payloads)
end

return events
