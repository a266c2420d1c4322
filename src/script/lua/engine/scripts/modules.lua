-- `require`: a module runs once for the whole game, in globals of its own.

local absent = require("absent")
local errors = require("errors")
local ffi = require("ffi")
local files = require("files")
local guard = require("guard")
local maths = require("maths")
local native = require("native")
local owners = require("owners")
local sandbox = require("sandbox")

---@class Module: Owner
---@field value any what it has returned
---@field fault Fault? why it has failed; it is not run again for each script that wants it
---@field is_loading boolean?

local modules = {}

---@type Module[]? while a reload is tried, those that it has run
modules.on_trial = nil

---@type table<string, File>
local by_name = {}

---@param name string
---@return string[]
local function candidates(name)
  local has_extension = string.find(name, "%.luau?$")
  local stem = (has_extension or string.find(name, "[/\\]")) and name
    or string.gsub(name, "%.", "/")
  local clean = native.clean_path(native.host, stem)
  if clean == nil or string.find(name, "%z") then
    errors.raise("require: '%s' lies outside the project", name)
  end
  stem = ffi.string(clean)
  if has_extension then
    return { stem, "scripts/" .. stem }
  end
  local paths = {}
  for _, ending in ipairs({ ".lua", ".luau", "/init.lua" }) do
    paths[#paths + 1] = stem .. ending
    paths[#paths + 1] = "scripts/" .. stem .. ending
  end
  return paths
end

---@param name string
---@param user File
---@return File? file nil for a library of Lua's own, unless the project has a file of its name
local function find(name, user)
  local paths = candidates(name)
  for _, path in ipairs(paths) do
    if native.has_file(native.host, path) then
      by_name[name] = files.get(path)
      return by_name[name]
    end
  end
  if sandbox.libraries[name] then
    return nil
  end
  -- The script is reloaded if the module turns up in one of the usual two places.
  files.add_user(files.get(paths[1]), user)
  files.add_user(files.get(paths[2]), user)
  return errors.raise(
    "require: there is no module '%s': neither %s nor %s is in the project%s",
    name,
    paths[1],
    paths[2],
    absent.hint(name)
  )
end

---@param file File
---@param name string
---@return Module
function modules.load(file, name)
  local code = files.code(file)
  local module = owners.create(file)
  file.module, module.is_loading, module.fault = module, true, code.fault
  if modules.on_trial then
    table.insert(modules.on_trial, module)
  end
  if code.make then
    local is_fine, result = guard.run(module, files.closure(code, {}), name)
    module.value = result == nil or result
    module.fault = not is_fine and result or nil
  end
  module.is_loading = false
  return module
end

---@param name string
---@return any
function modules.require(name)
  if type(name) ~= "string" then
    errors.raise("require: 'name' must be a string, not %s", maths.type_of(name))
  end
  local user = guard.owner.file
  local file = by_name[name] or find(name, user)
  if not file then
    return sandbox.globals[name]
  end
  files.add_user(file, user)
  local module = file.module
  -- A module's loading is cut short when whoever has required it passes a limit.
  if not module or module.is_loading and not guard.is_under_way(module) then
    owners.release(module)
    module = modules.load(file, name)
  end
  if module.is_loading then
    errors.raise("require: '%s' is still loading: the modules require each other in a cycle", name)
  elseif module.fault then
    module.state.is_running = false
    errors.rethrow(
      string.format(
        "%s:%d: %s",
        module.fault.file or file.shown,
        module.fault.line or 1,
        module.fault.message
      ),
      module.fault.frames
    )
  end
  return module.value
end

return modules
