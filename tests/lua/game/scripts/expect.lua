-- Assertions that fail at the line of the test.

local expect = {}

---@param got any
---@param wanted any
function expect.equal(got, wanted)
  if got ~= wanted then
    error(string.format("expected %s, got %s", tostring(wanted), tostring(got)), 2)
  end
end

---@param got any a number, a vector or a rotation
---@param wanted any
function expect.near(got, wanted)
  local is_rotation = tostring(wanted):find("^quat")
  local gap = is_rotation and 1 - math.abs(got:dot(wanted)) or vec3(got - wanted):length()
  if gap ~= gap or gap > 1e-4 then
    error(string.format("expected about %s, got %s", tostring(wanted), tostring(got)), 2)
  end
end

---@param items any[]
---@param wanted string the items, with spaces between them
function expect.list(items, wanted)
  local words = {}
  for index, item in ipairs(items) do
    words[index] = tostring(item)
  end
  local got = table.concat(words, " ")
  if got ~= wanted then
    error(string.format("expected '%s', got '%s'", wanted, got), 2)
  end
end

---The call must fail at a script's line, with a message that has `words`.
---@param words string
---@param action function
---@param ... any
function expect.refusal(words, action, ...)
  local is_fine, message = pcall(action, ...)
  if is_fine or not message:find("^[%w/_.-]+%.lua:%d+: ") or message:find("^rowan/") then
    error("expected an error at a script's line, got " .. tostring(message), 2)
  elseif not message:find(words, 1, true) then
    error(string.format("expected '%s' in: %s", words, message), 2)
  end
end

---An assignment, as a function to give to `refusal`.
---@param subject any
---@param key any
---@param value any
function expect.write(subject, key, value)
  subject[key] = value
end

---Likewise a read.
---@param subject any
---@param key any
---@return any
function expect.read(subject, key)
  return subject[key]
end

return expect
