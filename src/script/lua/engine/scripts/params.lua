-- A script instance's `params`: its `defaults`, overlaid with the values that its node gives.

local errors = require("errors")
local maths = require("maths")
local native = require("native")
local order = require("order")
local values = require("values")

local call = native.call

local params = {}

---@param instance Instance
---@return table
function params.given(instance)
  if not instance.state.has_params then
    return {}
  end
  values.reset()
  return values.from_native(native.given_params(native.host, instance.state)) or {}
end

local schema_types = {}
local TYPE_NAMES = "float int bool string enum vec2 vec3 vec4 color asset node list"
for name in string.gmatch(TYPE_NAMES, "%S+") do
  schema_types[name] = true
end

---@param default any
---@return boolean
local function is_schema_entry(default)
  return type(default) == "table" and schema_types[rawget(default, "type")] == true
end

---@param instance Instance
---@param name string
---@param entry table
---@param given any
---@return any
local function by_schema(instance, name, entry, given)
  values.reset()
  local keyed_entry = values.to_native({ [name] = entry }).first
  local status = native.convert_param(
    native.host,
    instance.node._slot,
    keyed_entry,
    given ~= nil and values.to_native(given) or nil
  )
  if status ~= 0 then
    errors.handle_status(status)
  end
  return values.from_native(call.result.value)
end

-- For each type of default, its rw_type; and for a vector, how one is read from a table and made.
local examples = {
  number = { type = 0 },
  boolean = { type = 2 },
  string = { type = 3 },
  vec2 = { type = 5, parts = maths.parts, make = maths.vec2 },
  vec3 = { type = 5, parts = maths.parts, make = maths.vec3 },
  quat = { type = 5, parts = maths.quat_parts, make = maths.quat },
}

---@param default any
---@param given any
---@return any converted nil if `given` cannot stand for something like `default`
local function like(default, given)
  local example = type(default) ~= type(given) and examples[type(default)]
    or type(default) == "cdata" and examples[maths.type_of(default)]
  -- `false` often stands for "none yet", and then "1" is a name.
  if not example or default == false and type(given) == "string" and tonumber(given) then
    return given
  elseif type(given) == "string" or type(given) == "number" then
    values.reset()
    given =
      values.from_native(native.adapt_param(native.host, example.type, values.to_native(given)))
  end
  if example.make then
    return example.parts(given) and example.make(given)
  elseif type(given) == type(default) then
    return given
  end
  return nil
end

---@param instance Instance
---@param name any
---@param default any
---@param given any
---@return any
local function by_example(instance, name, default, given)
  if given == nil then
    return default
  end
  local converted = like(default, given)
  if converted ~= nil then
    return converted
  end
  if default ~= false then
    local message = string.format(
      "params.%s is a %s, but its default is a %s",
      name,
      maths.type_of(given),
      maths.type_of(default)
    )
    local file, line = errors.where()
    errors.report_once(
      { file = file or instance.file.shown, line = line or 1, message = message },
      "node '" .. instance.node:name() .. "'",
      "warning"
    )
  end
  return given
end

---Fills in and converts the instance's params.
---@param instance Instance
---@param defaults any
---@param only_missing boolean?
function params.apply_defaults(instance, defaults, only_missing)
  local current = instance.params
  if type(defaults) ~= "table" or not current then
    return
  end
  for name, default in order.pairs(defaults) do
    local given = rawget(current, name)
    if given == nil or not only_missing then
      local convert = type(name) == "string" and is_schema_entry(default) and by_schema
        or by_example
      rawset(current, name, convert(instance, name, default, given))
    end
  end
end

---The node has been given other params, by C or by `set_component`.
---@param instance Instance
function params.take_new(instance)
  for name, value in pairs(params.given(instance)) do
    rawset(instance.params, name, value)
  end
  params.apply_defaults(instance, rawget(instance.environment, "defaults"))
end

---The params for a reloaded instance. They stay, but for those that were simply the old defaults.
---@param instance Instance
---@return table
function params.carried_over(instance)
  local kept, given = {}, params.given(instance)
  if not instance.params then
    return given
  end
  local defaults = instance.environment and rawget(instance.environment, "defaults")
  for name, value in next, instance.params do
    local default = nil
    if type(defaults) == "table" then
      default = rawget(defaults, name)
    end
    if is_schema_entry(default) then
      default = rawget(default, "default")
    end
    if given[name] ~= nil or type(value) == "table" or value ~= default then
      kept[name] = value
    end
  end
  return kept
end

return params
