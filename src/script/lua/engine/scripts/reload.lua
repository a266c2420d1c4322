-- Lua's part in a reload: the functions of an rw_reloader. Each takes an id, and 0 or 1.

local errors = require("errors")
local files = require("files")
local guard = require("guard")
local instances = require("instances")
local modules = require("modules")
local owners = require("owners")
local params = require("params")

local reload = {}

---@type table<File|Instance, table> what has been set aside
local old = {}
---@type Fault? that has ended the attempt
local fault

---@param found Fault?
---@return boolean is_fine
local function note(found)
  fault = found
  return not found
end

function reload.renew_file(id, has_changed)
  local file = files.by_id(id)
  instances.sync()
  old[file], modules.on_trial = { code = file.code, module = file.module }, modules.on_trial or {}
  file.module = nil
  if has_changed == 1 then
    file.code = files.compile(file)
    old[file].new_fault = file.code.fault
  end
  return not old[file].new_fault
end

function reload.rerun_file(id)
  local file = files.by_id(id)
  return note(old[file].module and (file.module or modules.load(file, file.path)).fault)
end

function reload.renew_instance(id)
  local instance = instances.by_id[id]
  if not instance then
    return true
  end
  old[instance] = { environment = instance.environment, params = instance.params }
  local code = files.code(instance.file)
  local kept = code.names_params and params.carried_over(instance) or nil
  return note(instances.run_code(instance, code, kept))
end

function reload.run_ready(id, is_reloaded)
  return note(instances.try_hook(instances.by_id[id], "on_ready", is_reloaded == 1))
end

function reload.resolve_instance(id, keeps_new)
  local instance = instances.by_id[id]
  if instance and keeps_new == 0 then
    instance.environment, instance.params = old[instance].environment, old[instance].params
  end
end

function reload.resolve_file(id, keeps_new)
  local file = files.by_id(id)
  if keeps_new == 1 then
    owners.release(old[file].module)
  else
    file.code, file.module = old[file].code, old[file].module
  end
end

function reload.conclude(id, has_succeeded)
  local changed, made = files.by_id(id), modules.on_trial
  local found = fault or old[changed].new_fault
  old, fault, modules.on_trial = {}, nil, nil
  if has_succeeded == 0 then
    for _, module in ipairs(made) do
      if module.file.module == module then
        module.file.module = nil
      end
    end
    errors.report_once({
      file = found.file or changed.shown,
      line = found.line,
      column = found.column,
      message = found.message .. (found.callers or "") .. "; the old code keeps running",
    }, nil, "uncounted")
  end
  instances.sync()
  owners.sweep()
  if found and found.is_fatal then
    guard.recover_memory()
  end
  instances.drain()
end

return reload
