-- Lua's side of the event bus. A payload from Lua stays a Lua value, and is found by its token.

local errors = require("errors")
local ffi = require("ffi")
local groups = require("groups")
local guard = require("guard")
local handles = require("handles")
local held = require("held")
local maths = require("maths")
local native = require("native")
local owners = require("owners")
local scripted = require("scripted")
local values = require("values")

local host, time, emit, type, rawget = native.host, native.time, native.emit, type, rawget

---@class Subscription: Possession, Listener
---@field name string
---@field handler function?

---@class Subscribers in the order in which they subscribed
---@field stale integer how many are over
---@field [integer] Subscription

local events = {}

---@type table<string, Subscribers>
local by_name = {}
---@type table<string, boolean>
local untidy_names = {}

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

---@param subscription Subscription
local function on_release(subscription)
  local subscribers = by_name[subscription.name]
  subscription.handler, subscribers.stale = nil, subscribers.stale + 1
  if subscribers.stale * 2 >= #subscribers then
    untidy_names[subscription.name] = true
  end
end

local make_token = owners.token_maker("subscription")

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
  local subscription = { name = name, handler = handler, on_release = on_release }
  owners.adopt(subscription)
  owners.begin_listening(subscription)
  by_name[name] = by_name[name] or { stale = 0 }
  table.insert(by_name[name], subscription)
  return make_token(subscription)
end

---Drops the subscriptions that are over. No delivery may be under way.
function events.tidy()
  for name in pairs(untidy_names) do
    local live = { stale = 0 }
    for _, subscription in ipairs(by_name[name]) do
      live[#live + 1] = subscription.handler and subscription or nil
    end
    by_name[name], untidy_names[name] = live[1] and live, nil
  end
end

---@class Delivery how far one frame's delivery has come, so that it can go on after a fault
---@field queue ffi.cdata*
---@field count integer
---@field payloads table<integer, any>
---@field returned table<number, any>? the payloads that are coming again, by earlier serial
---@field has_holds boolean whether the engine must be asked who gets an event
---@field listeners Instance[] those that may have `on_event`
---@field index integer the event in hand
---@field place integer who was last called: a subscriber, or after those a listener
---@field subscriber_count integer as it was when the event's delivery began

local NOBODY = {}

---Whether a listener that takes part gets the event in hand, where a pause has a say in that.
---@param delivery Delivery
---@param listener Listener
---@param owner Owner
---@return boolean
local function is_admitted(delivery, listener, owner)
  local is_paused = time.paused and not owners.runs_when_paused(owner)
  listener.events, delivery.has_holds = listener.events or ffi.new("rw_listener"), true
  return (native.admit_event(host, delivery.index, listener.events, is_paused))
end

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
---@param event ffi.cdata*
local function deliver_one(delivery, event)
  local name = ffi.string(event.name)
  local payload
  if event.sender == host then
    payload = own_payload(delivery, event)
  else
    payload = values.from_native(event.payload)
  end
  local subscribers, listeners = by_name[name] or NOBODY, delivery.listeners
  if event.target.generation ~= 0 then
    local is_alive = handles.of(event.target.index, event.target.generation) ~= nil
    subscribers, listeners =
      NOBODY, is_alive and scripted.instances_at(event.target.index) or NOBODY
  end
  if delivery.place == 0 then
    delivery.subscriber_count = #subscribers
  end
  local subscriber_count = delivery.subscriber_count
  for place = delivery.place + 1, subscriber_count do
    local subscription = subscribers[place]
    local owner = subscription.owner
    if
      subscription.handler
      and owner.is_running
      and (not (time.paused or delivery.has_holds) or is_admitted(delivery, subscription, owner))
    then
      delivery.place, guard.owner, guard.serial = place, owner, guard.serial + 1
      guard.charge(owner.file)
      subscription.handler(payload)
    end
  end
  for place = math.max(delivery.place - subscriber_count, 0) + 1, #listeners do
    local instance = listeners[place]
    local hook = instance and instance.is_running and rawget(instance.environment, "on_event")
    if
      hook
      and (not (time.paused or delivery.has_holds) or is_admitted(delivery, instance, instance))
    then
      delivery.place, guard.owner, guard.serial =
        subscriber_count + place, instance, guard.serial + 1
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
    delivery.place = 0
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
  groups.collect("on_event", delivery.listeners)
  while delivery.index < delivery.count do
    local is_fine, fault, owner = guard.run(nil, deliver_rest, delivery)
    if not is_fine then
      owners.fail(fault, owner or error(fault.message, 0))
    end
  end
  if delivery.has_holds then
    keep_held_payloads(delivery)
  end
  require("table.clear")(spare_payloads)
end

return events
