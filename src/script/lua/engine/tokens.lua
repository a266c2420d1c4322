-- The handles that plugins give to scripts, such as a Sound. To C each is a number; a script gets
-- a table that has the methods of its class, and does not show the number.

local tokens = {}

---@class TokenClass
---@field methods table<string, function>
---@field metatable table
---@field numbers table<table, number> of each token

---@type table<string, TokenClass>
local classes = {}

---@param name string
---@return TokenClass
function tokens.class(name)
  if not classes[name] then
    local methods = {}
    classes[name] = {
      methods = methods,
      metatable = { __index = methods, __metatable = false },
      numbers = setmetatable({}, { __mode = "k" }),
    }
  end
  return classes[name]
end

---@param name string
---@param number number
---@return table
function tokens.make(name, number)
  local class = tokens.class(name)
  local token = setmetatable({}, class.metatable)
  class.numbers[token] = number
  return token
end

---@param name string
---@param value any
---@return number? number nil unless the value is a token of that class
function tokens.number(name, value)
  return tokens.class(name).numbers[value]
end

return tokens
