-- Writes a Lua function for each row of the API table: it checks its arguments, stores them in the
-- engine's call, and calls the C function through the FFI. The JIT compiles all of that inline.

local errors = require("errors")
local ffi = require("ffi")
local handles = require("handles")
local maths = require("maths")
local native = require("native")
local tokens = require("tokens")
local values = require("values")

---@class Parameter
---@field name string?
---@field text string its type, as written
---@field kind string
---@field optional boolean
---@field has_reason boolean? of a result: a nil may come with a string that says why

---@class Entry
---@field owner string
---@field name string
---@field form "function"|"method"|"property"
---@field parameters Parameter[]
---@field result Parameter
---@field run lightuserdata?
---@field write lightuserdata?
---@field user lightuserdata?

local bindings = {}

---What the written functions use. Other modules fill in `drain`, `place_of` and `plain`.
local helpers = {
  call = native.call,
  generations = native.generations,
  notices = native.notices,
  istype = ffi.istype,
  text_of = ffi.string,
  Node = handles.Node,
  Vec2 = maths.Vec2,
  Vec3 = maths.Vec3,
  Quat = maths.Quat,
  parts = maths.parts,
  quat_parts = maths.quat_parts,
  node_of = handles.of,
  node_at = handles.at,
  refuse_node = handles.refuse,
  make_token = tokens.make,
  token_number = tokens.number,
  reset_values = values.reset,
  to_native = values.to_native,
  from_native = values.from_native,
  handle_status = errors.handle_status,
  type = type,
}
bindings.helpers = helpers

---@param value any
---@param name string
---@param role string
---@param wanted string
function helpers.refuse(value, name, role, wanted)
  local shown = type(value) == "number" and tostring(value) or maths.type_of(value)
  errors.raise("%s: '%s' must be %s, not %s", name, role, wanted, shown)
end

---@param name string
---@param role string
function helpers.refuse_infinite(name, role)
  errors.raise("%s: '%s' must be finite, but holds nan or an infinity", name, role)
end

-- In these templates `$v` is the argument, `$x` to `$w` are its parts, `$slot` is its place in the
-- call, and `$at` names it for a message. `$shift2` and `$shift1` move the later arguments up after
-- a vector that was given as numbers.
local FINITE =
  "if ($x - $x) + ($y - $y) + ($z - $z) + ($w - $w) ~= 0 then refuse_infinite($at) end\n"

---@type table<string, {check: string, store: string}>
local argument_code = {
  boolean = {
    check = "if type($v) ~= 'boolean' then refuse($v, $at, 'true or false') end",
    store = "$slot.boolean = $v",
  },
  number = {
    check = "if type($v) ~= 'number' or $v - $v ~= 0 then refuse($v, $at, 'a finite number') end",
    store = "$slot.x = $v",
  },
  integer = {
    check = "if type($v) ~= 'number' or $v % 1 ~= 0 then refuse($v, $at, 'a whole number') end",
    store = "$slot.x = $v",
  },
  string = {
    check = "if type($v) ~= 'string' then refuse($v, $at, 'a string') end",
    store = "$slot.text = $v",
  },
  node = {
    check = [[
      if not istype(Node, $v) or generations[0][$v._slot] ~= $v._generation then
        refuse_node($v, $at)
      end
    ]],
    store = "$slot.index, $slot.generation = $v._slot, $v._generation",
  },
  vec2 = {
    check = [[
      if type($v) == 'number' and type($next1) == 'number' then $x, $y = $v, $next1 $shift1
      else $x, $y = parts($v) if not $x then refuse($v, $at, 'a vector') end end
    ]] .. FINITE,
    store = "$slot.x, $slot.y = $x, $y",
  },
  vec3 = {
    check = [[
      if istype(Vec3, $v) then $x, $y, $z = $v.x, $v.y, $v.z
      elseif type($v) == 'number' and type($next1) == 'number' then
        $x, $y, $z = $v, $next1, $next2
        if type($z) == 'number' then $shift2 else $z = $flat $shift1 end
      $other
      else
        $x, $y, $z = parts($v) if not $x then refuse($v, $at, 'a vector') end
        $z = $z or $flat
      end
    ]] .. FINITE,
    store = "$slot.x, $slot.y, $slot.z = $x, $y, $z",
  },
  quat = {
    check = [[
      if type($v) == 'number' then $v = {$v, $next1, $next2, $next3} end
      $x, $y, $z, $w = quat_parts($v) if not $x then refuse($v, $at, 'a quat') end
    ]] .. FINITE,
    store = "$slot.x, $slot.y, $slot.z, $slot.w = $x, $y, $z, $w",
  },
  value = {
    check = "if $v == nil then refuse($v, $at, 'given') end $v = helpers.plain($v, $name)",
    store = "$slot.value = to_native($v)",
  },
  handle = {
    check = "if not token_number($type, $v) then refuse($v, $at, 'a ' .. $type) end",
    store = "$slot.x = token_number($type, $v)",
  },
}

local other_vector_forms = {
  ["vec3|Node"] = [[
    elseif istype(Node, $v) then $v = helpers.place_of($v) $x, $y, $z = $v.x, $v.y, $v.z
  ]],
  ["vec3|number"] = "elseif type($v) == 'number' then $x, $y, $z = $v, $v, $v",
}

local result_code = {
  none = "",
  boolean = "result = call.result.boolean",
  number = "result = call.result.x",
  integer = "result = call.result.x",
  string = "if call.result.text ~= nil then result = text_of(call.result.text) end",
  node = "result = node_of(call.result.index, call.result.generation)",
  vec2 = "result = Vec2(call.result.x, call.result.y)",
  vec3 = "result = Vec3(call.result.x, call.result.y, call.result.z)",
  quat = "result = Quat(call.result.x, call.result.y, call.result.z, call.result.w)",
  nodes = [[
    result = {}
    for i = 1, call.result.count do result[i] = node_at(call.result.items[i - 1].index) end
  ]],
  value = "result = from_native(call.result.value)",
  handle = "result = make_token(%q, call.result.x)",
}

local widths = { vec2 = 2, vec3 = 3, quat = 4 }
local uses_arena = { string = true, nodes = true, value = true }

---@param first integer
---@param last integer
---@return string names such as "a1, a2"
local function argument_names(first, last)
  local names = {}
  for index = first, last do
    names[#names + 1] = "a" .. index
  end
  return table.concat(names, ", ")
end

---@param index integer
---@param width integer how many arguments the function takes in all
---@param by integer
---@return string
local function shift(index, width, by)
  if index + by >= width then
    return ""
  end
  return argument_names(index + 1, width - by) .. " = " .. argument_names(index + 1 + by, width)
end

---@param name string
---@param parameter Parameter
---@param index integer
---@param width integer
---@return string check, string store
local function write_argument(name, parameter, index, width)
  local fields = {
    v = "a" .. index,
    slot = "call.arguments[" .. index - 1 .. "]",
    name = string.format("%q", name),
    type = string.format("%q", parameter.text or ""),
    at = string.format(parameter.name and "%q, %q" or "%q", name, parameter.name),
    flat = parameter.text == "vec3|number" and "1" or "0",
    shift1 = shift(index, width, 1),
    shift2 = shift(index, width, 2),
  }
  for offset, part in ipairs({ "x", "y", "z", "w" }) do
    fields[part] = offset <= (widths[parameter.kind] or 0) and part .. index or "0"
    fields["next" .. offset] = "a" .. index + offset
  end
  local code = argument_code[parameter.kind]
  local check, store =
    code.check:gsub("%$other", other_vector_forms[parameter.text] or ""), code.store
  if parameter.optional then
    check = "if $v ~= nil then " .. check .. " end"
    store = "if $v ~= nil then given = given + " .. 2 ^ (index - 1) .. " " .. store .. " end"
  end
  if widths[parameter.kind] then
    check = string.format("local x%d, y%d, z%d, w%d ", index, index, index, index) .. check
  end
  return (check:gsub("%$(%w+)", fields)), (store:gsub("%$(%w+)", fields))
end

---@param name string
---@param parameters Parameter[]
---@param result Parameter
---@param has_user boolean
---@return string
local function write_function(name, parameters, result, has_user)
  local width, given, needs_arena, has_optional = 0, 0, uses_arena[result.kind], false
  for index, parameter in ipairs(parameters) do
    width = width + (widths[parameter.kind] or 1)
    given = given + (parameter.optional and 0 or 2 ^ (index - 1))
    needs_arena = needs_arena or parameter.kind == "value"
    has_optional = has_optional or parameter.optional
  end
  local checks, stores = {}, {}
  for index, parameter in ipairs(parameters) do
    local check, store = write_argument(name, parameter, index, width)
    checks[index] = check
    -- Converting a value may collect garbage, which a string is once only C points to it.
    table.insert(stores, parameter.kind == "value" and 1 or index, store)
  end
  -- All checks come before any store, since a check may itself call the engine.
  return table.concat({
    "return function(" .. argument_names(1, width) .. ")",
    table.concat(checks, "\n"),
    needs_arena and "reset_values()" or "",
    "local given, result = " .. given,
    table.concat(stores, "\n"),
    has_optional and "call.given = given" or "",
    has_user and "call.user = user" or "",
    result.optional and "call.gives_nil = false" or "",
    result.has_reason and "call.reason = nil" or "",
    "local status = operation(call)",
    result.has_reason and "local reason = call.reason ~= nil and text_of(call.reason)" or "",
    string.format("if status ~= 0 then handle_status(status, %q) end", name),
    result.optional and "if not call.gives_nil then" or "do",
    string.format(result_code[result.kind], result.text),
    "end",
    "if notices.count ~= 0 then helpers.drain() end",
    result.has_reason and "if reason then return nil, reason end" or "",
    result.kind == "none" and "" or "return result",
    "end",
  }, "\n")
end

local helper_names = {}
for name in pairs(helpers) do
  helper_names[#helper_names + 1] = name
end
local prologue = string.format(
  "local helpers, operation, user = ... local %s = helpers.%s\n",
  table.concat(helper_names, ", "),
  table.concat(helper_names, ", helpers.")
)

local Operation = ffi.typeof("int (*)(rw_call *)")

---@param entry Entry
---@param address lightuserdata
---@param parameters Parameter[]
---@param result Parameter
---@return function
local function compile(entry, address, parameters, result)
  local is_qualified = entry.owner ~= "" and entry.owner ~= "Node"
  local name = is_qualified and entry.owner .. "." .. entry.name or entry.name
  if entry.owner == "Node" then
    parameters = { { kind = "node" }, unpack(parameters) }
  elseif entry.form == "method" then
    parameters = { { kind = "handle", name = "self", text = entry.owner }, unpack(parameters) }
  end
  local source = prologue .. write_function(name, parameters, result, entry.user ~= nil)
  local chunk = assert(loadstring(source, "=rowan/" .. name))
  return chunk(helpers, ffi.cast(Operation, address), entry.user and ffi.cast("void *", entry.user))
end

---@param entry Entry one whose `run` is set
---@return function call or a property's getter
---@return function? setter
function bindings.bind(entry)
  local setter
  if entry.write then
    local value = { name = "the value", text = entry.result.text, kind = entry.result.kind }
    setter = compile(entry, entry.write, { value }, { kind = "none" })
  end
  return compile(entry, entry.run, entry.parameters, entry.result), setter
end

return bindings
