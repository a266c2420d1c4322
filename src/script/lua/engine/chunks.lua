-- Text into functions that run under the guard: for files, and for scripts' `load`.

local bridge = require("bridge")
local edits = require("edits")
local errors = require("errors")
local ffi = require("ffi")
local guard = require("guard")
local maths = require("maths")
local native = require("native")
local sandbox = require("sandbox")

local call = native.call

local chunks = {}

---The metatable of globals that have nothing but the sandbox's.
chunks.plain_environment = { __index = sandbox.globals, __metatable = false }

---@return string names of the functions that scripts are given, each between two spaces
local function list_functions()
  local names = { "", "load", "loadstring" }
  for _, entry in ipairs(bridge.api) do
    if entry.form ~= "property" then
      table.insert(names, entry.name .. " " .. string.gsub(entry.name, "_(%l)", string.upper))
    end
  end
  for name in pairs(sandbox.globals) do
    table.insert(names, name)
    for member in pairs(sandbox.libraries[name] or {}) do
      table.insert(names, member)
    end
  end
  return table.concat(names, " ") .. " "
end
local functions = list_functions()

local function pass(...)
  return ...
end

---@param text string
---@param name string as Lua's `load` takes it
---@return (fun(): function)? make gives a fresh closure of the text
---@return string? complaint "NAME:LINE: why"
function chunks.compile(text, name)
  -- The text is first compiled alone, so that it cannot close the function that it is wrapped in.
  local chunk, complaint = load(text, name, "t")
  if not chunk then
    return nil, complaint
  end
  local bytes = native.instrument_script(native.host, text, #text, functions)
  if bytes == nil then
    local reason = ffi.string(call.message)
    call.message = nil
    local shown = debug.getinfo(chunk, "S").short_src
    return nil, string.format("%s:%d: %s", shown, call.result.x, reason)
  end
  chunk, complaint = load(ffi.string(bytes, call.result.x), name, "t", sandbox.globals)
  return chunk and chunk(guard.FIRST_COUNT, guard.look, edits.begin, pass), complaint
end

---@param reader function
---@return string? text
---@return any complaint
local function read_all(reader)
  local pieces = {}
  while true do
    guard.look()
    local is_fine, piece = sandbox.globals.pcall(reader)
    if not is_fine then
      return nil, piece
    elseif piece == nil or piece == "" then
      return table.concat(pieces)
    elseif type(piece) ~= "string" then
      return nil, "reader function must return a string"
    end
    pieces[#pieces + 1] = piece
  end
end

---Each script has globals of its own, so a chunk gets those of the function that loads it.
---@param text string
---@return table
local function default_environment(text)
  local caller = errors.innermost_function()
  local environment = caller and getfenv(caller) or guard.owner.environment
  if not environment or environment == _G then
    environment = setmetatable({}, chunks.plain_environment)
  end
  local is_script = getmetatable(environment) == false
  if is_script and rawget(environment, "_G") == nil and string.find(text, "_G", 1, true) then
    rawset(environment, "_G", environment)
  end
  return environment
end

---@param position integer
---@param value any
---@param wanted string
local function check_optional(position, value, wanted)
  if value ~= nil and type(value) ~= wanted then
    errors.raise(
      "bad argument #%d to 'load' (%s expected, got %s)",
      position,
      wanted,
      maths.type_of(value)
    )
  end
end

---@param source string|function
---@param name string?
---@param mode string?
---@param environment table?
---@return function? chunk
---@return any complaint
function chunks.load(source, name, mode, environment)
  check_optional(2, name, "string")
  check_optional(3, mode, "string")
  check_optional(4, environment, "table")
  local text, complaint = source, nil
  if type(source) == "function" then
    name, text, complaint = name or "=(load)", read_all(source)
  elseif type(source) ~= "string" then
    errors.raise("bad argument #1 to 'load' (string expected, got %s)", maths.type_of(source))
  end
  -- Chunks that load each other pass no countdown of their own.
  guard.look()
  if not text then
    return nil, complaint
  elseif string.byte(text) == 27 or mode and not string.find(mode, "t", 1, true) then
    return nil, "only text can be loaded, and no bytecode"
  end
  local make
  make, complaint = chunks.compile(text, name or text)
  if not make then
    guard.raise_if_tripped()
    return nil, complaint
  end
  return (setfenv(make(), environment or default_environment(text)))
end

return chunks
