-- Lua's side of the event bus. A payload from Lua stays a Lua value, and is found by its token.

local errors = require("errors")
local ffi = require("ffi")
local groups = require("groups")
local guard = require("guard")
local handles = require("handles")
local held = require("held")
local instances = require("instances")
local maths = require("maths")
local native = require("native")
local owners = require("owners")
local values = require("values")

local host, time, emit, type, rawget = native.host, native.time, native.emit, type, rawget
local tasks, next_subscriber = native.tasks, native.rw_tasks_next_subscriber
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

---@class Delivery how far one frame's delivery has come, so that it can go on after a fault
---@field queue ffi.cdata*
---@field count integer
---@field payloads table<integer, any>
---@field returned table<number, any>? the payloads that are coming again, by earlier serial
---@field has_holds boolean whether the engine must be asked which listeners get an event
---@field listeners Instance[] those that may have `on_event`
---@field index integer the event in hand
---@field has_begun boolean? to call its subscribers
---@field place integer the listener that was last called

local NOBODY = {}

---@param delivery Delivery
---@param event ffi.cdata* one from Lua
---@return any
local function own_payload(delivery, event)
  if event.earlier_serial == 0 then
    return delivery.payloads[event.token]
  elseif not delivery.returned then
    delivery.returned, held_payloads = held.without_dead_nodes(held_payloads), {}
  end
  return delivery.returned[event.earlier_serial]
end

---@param delivery Delivery
---@param instance Instance
---@return boolean
local function is_admitted(delivery, instance)
  delivery.has_holds = true
  return (native.rw_instance_hears(host, instance.state, delivery.index))
end

---@param payload any
local function tell_subscribers(payload)
  local id = next_subscriber(tasks)
  while id ~= 0 do
    local owner, handler = owner_of[id], callbacks[id]
    if handler then
      guard.owner, guard.serial = owner, guard.serial + 1
      guard.charge(owner.file)
      handler(payload)
    end
    id = next_subscriber(tasks)
  end
end

---@param delivery Delivery
---@param event ffi.cdata*
local function deliver_one(delivery, event)
  local name = ffi.string(event.name)
  local payload
  if event.sender == host then
    payload = own_payload(delivery, event)
  else
    payload = values.from_native(event.payload)
  end
  local listeners = delivery.listeners
  if event.target.generation ~= 0 then
    local node = handles.of(event.target.index, event.target.generation)
    listeners = node and instances.of_node(node) or NOBODY
  elseif delivery.has_begun or native.rw_tasks_begin_event(tasks, delivery.index) then
    delivery.has_begun = true
    tell_subscribers(payload)
  end
  for place = delivery.place + 1, #listeners do
    local instance = listeners[place]
    local hook = instance and instance.is_running and rawget(instance.environment, "on_event")
    if hook and (not (time.paused or delivery.has_holds) or is_admitted(delivery, instance)) then
      delivery.place, guard.owner, guard.serial = place, instance, guard.serial + 1
      guard.charge(instance.file)
      hook(name, payload)
    end
  end
end

---@param delivery Delivery
local function deliver_rest(delivery)
  for index = delivery.index, delivery.count - 1 do
    delivery.index = index
    deliver_one(delivery, delivery.queue[index])
    delivery.place, delivery.has_begun = 0, false
  end
  delivery.index = delivery.count
end

---Puts the payloads into a form that other languages can read.
---@param delivery Delivery
local function share_payloads(delivery)
  for index = 0, delivery.count - 1 do
    local event = delivery.queue[index]
    local is_unshared = event.sender == host and event.payload == nil
    if is_unshared and own_payload(delivery, event) ~= nil then
      values.reset()
      native.share_payload(host, index, values.to_native(own_payload(delivery, event), true))
    end
  end
end

---@param delivery Delivery
local function keep_held_payloads(delivery)
  for index = 0, delivery.count - 1 do
    local event = delivery.queue[index]
    if event.is_held and event.sender == host then
      held_payloads[event.serial] = own_payload(delivery, event)
    end
  end
end

local count = ffi.new("uint32_t[1]")

---@type Delivery?
local upcoming

---Comes before any reader of this frame's events, which may call a script that emits more.
function events.begin()
  local queue = native.current_events(host, count)
  local delivery = {
    queue = queue,
    count = count[0],
    payloads = payloads,
    listeners = {},
    index = 0,
    place = 0,
  }
  payloads, spare_payloads, last_token = spare_payloads, payloads, 0
  if native.events_are_shared(host) then
    share_payloads(delivery)
  end
  upcoming = delivery
end

function events.deliver()
  local delivery = upcoming
  if not delivery then
    return
  end
  upcoming, delivery.has_holds = nil, native.events_are_held(host)
  instances.tidy()
  groups.collect("on_event", delivery.listeners)
  while delivery.index < delivery.count do
    local is_fine, fault, owner = guard.run(nil, deliver_rest, delivery)
    if not is_fine then
      owners.fail(fault, owner or error(fault.message, 0))
    end
  end
  if native.events_are_held(host) then
    keep_held_payloads(delivery)
  end
  require("table.clear")(spare_payloads)
end

return events
