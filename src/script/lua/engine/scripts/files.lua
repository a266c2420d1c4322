-- Script files: read and compiled once each. The host finds them, and watches them for changes.

local chunks = require("chunks")
local errors = require("errors")
local ffi = require("ffi")
local native = require("native")
local slowness = require("slowness")

local host, call = native.host, native.call

---@class Code
---@field make (fun(): function)? gives a fresh closure of the file; nil if it has a fault
---@field fault Fault?
---@field names_globals boolean? the text has `_G`
---@field names_params boolean?

---@class File
---@field path string from the project's root
---@field shown string as diagnostics name it
---@field state ffi.cdata* the host's rw_script_file
---@field code Code?
---@field users table<File, boolean> the files that have required it
---@field module Module?
---@field hooks table<string, boolean> those that some instance has defined

local files = {}

---@type table<integer, File>
local by_id = {}

---@param id integer
---@return File
function files.by_id(id)
  if not by_id[id] then
    local state = native.file_state(host, id)
    local path, shown = ffi.string(state.path), ffi.string(state.shown)
    by_id[id] = { state = state, path = path, shown = shown, users = {}, hooks = {} }
  end
  return by_id[id]
end

---@param path string a clean one
---@return File
function files.get(path)
  local state = native.rw_host_file(host, path)
  return files.by_id(state ~= nil and state.id or error("out of memory", 0))
end

---@param file File
---@param user File it is reloaded with `file`, or when that turns up
function files.add_user(file, user)
  if not file.users[user] then
    file.users[user] = true
    native.rw_host_add_user(host, file.state, user.state)
  end
end

---The fault that the bridge has just described.
---@param file File
---@return Code
local function unreadable(file)
  local line, reason = call.result.x, ffi.string(call.message)
  call.message = nil
  if line > 0 then
    return { fault = { file = file.shown, line = line, message = reason } }
  end
  local position = ffi.new("int[2]")
  local origin = native.asset_origin(host, file.path, position)
  if origin == nil then
    return { fault = { file = file.shown, message = "cannot read the script: " .. reason } }
  end
  local message = string.format("cannot read the script '%s': %s", file.path, reason)
  return {
    fault = {
      file = ffi.string(origin),
      line = position[0],
      column = position[1],
      message = message,
    },
  }
end

---@param file File
---@param complaint string
---@return Code
local function malformed(file, complaint)
  local line, message = string.match(complaint, "^.-:(%d+): (.*)$")
  message = message or complaint
  if string.find(message, "near '<<?'") or string.find(message, "near '=='") then
    message = message .. " (is this a marker of a merge conflict?)"
  elseif string.find(message, "\226\128[\152\153\156\157]") then
    message = message .. " (curly quotes must be straight ones)"
  end
  return { fault = { file = file.shown, line = tonumber(line) or 1, message = message } }
end

---Reads and compiles the file as it is on disk.
---@param file File
---@return Code
function files.compile(file)
  local bytes = native.read_script(host, file.state)
  if bytes == nil then
    return unreadable(file)
  end
  local text = ffi.string(bytes, call.result.x)
  local make, complaint = chunks.compile(text, "@" .. file.shown)
  if not make then
    return malformed(file, complaint)
  end
  errors.register_script(make, file.shown)
  slowness.forget(file)
  return {
    make = make,
    names_globals = string.find(text, "_G", 1, true) ~= nil,
    names_params = string.find(text, "params", 1, true) ~= nil
      or string.find(text, "defaults", 1, true) ~= nil,
  }
end

---@param file File
---@return Code
function files.code(file)
  file.code = file.code or files.compile(file)
  return file.code
end

---A fresh closure of the file, with `environment` as its globals.
---@param code Code
---@param environment table
---@param metatable table?
---@return function
function files.closure(code, environment, metatable)
  if code.names_globals then
    environment._G = environment
  end
  return setfenv(code.make(), setmetatable(environment, metatable or chunks.plain_environment))
end

return files
