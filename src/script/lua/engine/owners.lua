-- What script code runs on behalf of: an instance, a module or the test. Timers and subscriptions
-- end with their owner.

local errors = require("errors")
local ffi = require("ffi")
local guard = require("guard")
local native = require("native")

local band, host, time = bit.band, native.host, native.time

---@class Owner
---@field file File
---@field node Node? that of an instance
---@field is_running boolean whether its code may be called
---@field is_overdue boolean? its hook is left over from before a pause: see engine/events.h
---@field possessions table<Possession, boolean>?
---@field stop (fun(owner: Owner, fault: Fault))? what a fault does to it

---@class Possession
---@field owner Owner
---@field is_over boolean?
---@field on_release fun(possession: Possession)

local owners = {}

---While a reload is being tried, all that is made is listed here.
---@type {possessions: Possession[], instances: Instance[], modules: Module[]}?
owners.attempt = nil

---@param possession Possession
function owners.adopt(possession)
  local owner = guard.owner
  possession.owner = owner
  owner.possessions = owner.possessions or {}
  owner.possessions[possession] = true
  if owners.attempt then
    table.insert(owners.attempt.possessions, possession)
  end
end

---@param possession Possession
function owners.release(possession)
  if possession.is_over then
    return
  end
  possession.is_over = true
  if possession.owner.possessions then
    possession.owner.possessions[possession] = nil
  end
  possession.on_release(possession)
end

---@param possessions table<Possession, boolean>?
function owners.release_all(possessions)
  if possessions then
    for possession in pairs(possessions) do
      owners.release(possession)
    end
  end
end

---@param owner Owner
---@return boolean
function owners.runs_when_paused(owner)
  return not owner.node
    or band(native.traits_of(host, owner.node._slot), native.TRAIT_WHEN_PAUSED) ~= 0
end

---@param owner Owner
---@return boolean
function owners.may_run(owner)
  return owner.is_running and (not time.paused or owners.runs_when_paused(owner))
end

---@class Listener a subscription, or an instance for its `on_event`
---@field events ffi.cdata*? what the event bus knows of it, once a pause has had a say

---@param listener Listener
function owners.begin_listening(listener)
  if time.paused and not listener.events then
    listener.events = ffi.new("rw_listener")
    native.new_listener(host, listener.events)
  end
end

---Reports a fault, and stops whoever had it.
---@param fault Fault
---@param owner Owner
function owners.fail(fault, owner)
  local node = owner.node
  if not fault.file then
    fault.file, fault.line = owner.file.shown, 1
  end
  errors.report_once(
    fault,
    node and node:is_valid() and node:name() ~= "" and "node '" .. node:name() .. "'" or nil
  )
  if owner.stop then
    owner.stop(owner, fault)
  else
    owners.release_all(owner.possessions)
  end
  if fault.is_fatal then
    guard.recover_memory()
  end
end

---Scripts get a token in the place of a possession, whose fields they must not reach.
---@param name string
---@return fun(possession: Possession): table
function owners.token_maker(name)
  local possessions = setmetatable({}, { __mode = "k" })
  local methods = {}
  function methods.cancel(token)
    owners.release(
      possessions[token] or errors.raise("call it with a colon, as in %s:cancel()", name)
    )
  end
  local metatable = { __index = methods, __metatable = false }
  return function(possession)
    local token = setmetatable({}, metatable)
    possessions[token] = possession
    return token
  end
end

return owners
