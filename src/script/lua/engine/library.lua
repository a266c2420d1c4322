-- The tables that all scripts share, such as `math` and `scene`. Scripts see a userdata in the
-- place of each, which not even `rawset` can write to.

local errors = require("errors")
local order = require("order")

local library = {}

---@class Library
---@field members table<string, any>
---@field getters table<string, function>
---@field setters table<string, function>
---@field call function? what calling the library itself does

---@type table<userdata, table<string, any>>
local members_by_proxy = {}

order.copiers[#order.copiers + 1] = function(value)
  local members = members_by_proxy[value]
  if not members then
    return nil
  end
  local copy = {}
  for name, member in pairs(members) do
    copy[name] = member
  end
  return copy
end

---@param name string
---@param contents Library
---@return userdata
function library.seal(name, contents)
  local members, getters, setters = contents.members, contents.getters, contents.setters
  local proxy = newproxy(true)
  local metatable = getmetatable(proxy)
  metatable.__index = members
  if next(getters) then
    function metatable.__index(_, key)
      local getter = getters[key]
      if getter then
        return getter()
      end
      return members[key]
    end
  end
  function metatable.__newindex(_, key, value)
    local setter = setters[key]
    if setter then
      setter(value)
    elseif not rawequal(proxy[key], value) then
      -- Libraries often say `table.unpack = table.unpack or unpack`, which changes nothing.
      errors.raise("%s.%s is read-only", name, tostring(key))
    end
  end
  if contents.call then
    function metatable.__call(_, ...)
      return contents.call(...)
    end
  end
  function metatable.__tostring()
    return "library: " .. name
  end
  metatable.__metatable = false
  members_by_proxy[proxy] = members
  return proxy
end

return library
