-- Hot reload. A saved file, and every file that has required it, runs afresh as one attempt. If any
-- of it fails, the old code stays, and what the attempt made is dropped.

local errors = require("errors")
local files = require("files")
local groups = require("groups")
local guard = require("guard")
local instances = require("instances")
local modules = require("modules")
local native = require("native")
local owners = require("owners")
local params = require("params")
local scripted = require("scripted")
local timers = require("timers")

local reload = {}

---@class Attempt
---@field files {file: File, code: Code?, module: Module?, is_stopped: boolean?}[] as they were
---@field saved table[] each instance as it was
---@field possessions Possession[]
---@field instances Instance[] those that it has made
---@field modules Module[] those that it has run

---Files whose last attempt failed. They go with the next one, which may be what mends them.
---@type table<File, boolean>
local rejected = {}

local SAVED_FIELDS = { "environment", "params", "possessions", "stage", "was_ready", "is_stopped" }

---The changed file and all that depend on it, in the order in which they were first wanted.
---@param changed File
---@return File[]
local function affected_by(changed)
  local is_affected, unvisited = {}, { changed }
  while #unvisited > 0 do
    local file = table.remove(unvisited)
    if not is_affected[file] then
      is_affected[file] = true
      for user in pairs(file.users) do
        unvisited[#unvisited + 1] = user
      end
    end
  end
  local list = {}
  for _, file in ipairs(files.all) do
    list[#list + 1] = is_affected[file] and file or nil
  end
  return list
end

---@param attempt Attempt
---@param affected File[]
---@param changed File
---@return Fault?
local function compile(attempt, affected, changed)
  for _, file in ipairs(affected) do
    table.insert(
      attempt.files,
      { file = file, code = file.code, module = file.module, is_stopped = file.is_stopped }
    )
    if file == changed or rejected[file] then
      file.code = files.compile(file)
    end
    file.module, file.is_stopped = nil, nil
  end
  return changed.code.fault
end

---@param attempt Attempt
---@return Fault?
local function rerun_modules(attempt)
  for _, before in ipairs(attempt.files) do
    local module = before.module
      and (before.file.module or modules.load(before.file, before.file.path))
    if module and module.fault then
      return module.fault
    end
  end
  return nil
end

---@param attempt Attempt
---@param instance Instance
---@return Fault?
local function rerun_file(attempt, instance)
  local saved = { instance = instance }
  for _, field in ipairs(SAVED_FIELDS) do
    saved[field] = instance[field]
  end
  table.insert(attempt.saved, saved)
  local code = files.code(instance.file)
  local kept = code.names_params and params.carried_over(instance) or nil
  instance.possessions, instance.is_stopped, instance.stage = nil, nil, "loading"
  return instances.run_code(instance, code, kept)
end

---@param attempt Attempt
---@return Fault?
local function rerun_instances(attempt)
  local wanted = {}
  for _, before in ipairs(attempt.files) do
    for _, instance in ipairs(groups.instances_of(before.file)) do
      wanted[#wanted + 1] = (instance.stage or instance.is_stopped) and instance or nil
    end
  end
  for _, instance in ipairs(wanted) do
    local fault = instance.group and rerun_file(attempt, instance)
    if fault then
      return fault
    end
  end
  for _, saved in ipairs(attempt.saved) do
    local instance = saved.instance
    instance.stage = "loaded"
    if instance.group and instance.is_active then
      instance.stage, instance.was_ready = "due", true
      local fault = instances.try_hook(instance, "on_ready", saved.was_ready == true)
      if fault then
        return fault
      end
    end
  end
  return nil
end

---@param attempt Attempt
local function commit(attempt)
  for _, before in ipairs(attempt.files) do
    rejected[before.file] = nil
    owners.release_all(before.module and before.module.possessions)
  end
  for _, saved in ipairs(attempt.saved) do
    owners.release_all(saved.possessions)
    instances.refresh(saved.instance)
  end
  errors.forget_reports()
end

---@param attempt Attempt
local function roll_back(attempt)
  for _, possession in ipairs(attempt.possessions) do
    owners.release(possession)
  end
  for _, instance in ipairs(attempt.instances) do
    instances.unload(instance)
  end
  for _, module in ipairs(attempt.modules) do
    module.file.module = nil
  end
  for _, before in ipairs(attempt.files) do
    before.file.code, before.file.module, before.file.is_stopped =
      before.code, before.module, before.is_stopped
  end
  for _, saved in ipairs(attempt.saved) do
    for _, field in ipairs(SAVED_FIELDS) do
      saved.instance[field] = saved[field]
    end
    if saved.possessions then
      timers.follow(saved.instance)
    end
    instances.refresh(saved.instance)
  end
end

---A script that a failed attempt has attached to an older node stays on it, and so starts over.
---@param attempt Attempt
local function load_survivors(attempt)
  for _, instance in ipairs(attempt.instances) do
    if instance.is_active then
      instances.load(instance)
    end
  end
end

---@param changed File
local function try(changed)
  local attempt = { files = {}, saved = {}, possessions = {}, instances = {}, modules = {} }
  owners.attempt = attempt
  native.begin_attempt(native.host)
  local fault = compile(attempt, affected_by(changed), changed)
    or rerun_modules(attempt)
    or rerun_instances(attempt)
  owners.attempt = nil
  if fault then
    roll_back(attempt)
    rejected[changed] = true
    errors.show({
      file = fault.file or changed.shown,
      line = fault.line,
      column = fault.column,
      message = fault.message .. (fault.callers or "") .. "; the old code keeps running",
    })
  else
    commit(attempt)
  end
  native.end_attempt(native.host, fault ~= nil)
  scripted.drain()
  if fault and fault.is_fatal then
    guard.recover_memory()
  end
  load_survivors(attempt)
end

---A file is reloaded once two polls have seen the same new version, so never half written.
function reload.poll()
  for index = 1, #files.all do
    local file = files.all[index]
    local version = (file.code or next(file.users)) and files.version_on_disk(file) or 0
    if version ~= 0 and version ~= file.version and version == file.seen_version then
      try(file)
    else
      file.seen_version = version
    end
  end
end

return reload
