-- Script files: read, compiled once each, and watched for changes.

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
---@field is_anywhere boolean? `path` is from the command line
---@field version number of the text that was last read; 0 if there was no file
---@field seen_version number at the last poll
---@field code Code?
---@field is_stopped boolean? it has passed a limit
---@field users table<File, boolean> the files that have required it
---@field account integer? in the profile
---@field module Module?
---@field groups table<boolean, Group> its instances on the root, and the others
---@field hooks table<string, boolean> those that some instance has defined

local files = {}

---@type table<string, File>
local by_path = {}
---@type File[] in the order in which they were first wanted
files.all = {}

---@param path string
---@param shown string
---@return File
local function new_file(path, shown)
  return {
    path = path,
    shown = shown,
    version = 0,
    seen_version = 0,
    users = {},
    groups = {},
    hooks = {},
  }
end

---@param path string a clean one
---@return File
function files.get(path)
  local file = by_path[path]
  if not file then
    file = new_file(path, ffi.string(native.shown_path(host, path)))
    by_path[path], files.all[#files.all + 1] = file, file
  end
  return file
end

---A file that the user has named: from the working folder, or else from the project's root.
---@param path string
---@return File
function files.from_command_line(path)
  local is_in_project = native.file_version(host, path, true) == 0
    and native.file_version(host, path, false) ~= 0
  local file = new_file(path, is_in_project and ffi.string(native.shown_path(host, path)) or path)
  file.is_anywhere = not is_in_project
  return file
end

---@param file File
---@return number
function files.version_on_disk(file)
  return native.file_version(host, file.path, file.is_anywhere == true)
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
  file.version = files.version_on_disk(file)
  file.seen_version = file.version
  local bytes = native.read_script(host, file.path, file.is_anywhere == true)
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
