-- vec2, vec3 and quat. They are FFI structs, which scripts cannot change and the JIT need not
-- allocate.
--
-- A result in parentheses is not a tail call. The JIT cannot compile a function that ends in a tail
-- call of a built-in when a script that it has given up on calls it, and then shuns it everywhere.

local errors = require("errors")
local ffi = require("ffi")

local istype, type, rawget, sqrt, format = ffi.istype, type, rawget, math.sqrt, string.format

local Vec2 = ffi.typeof("struct { const double x, y; }")
local Vec3 = ffi.typeof("struct { const double x, y, z; }")
local Quat = ffi.typeof("struct { const double x, y, z, w; }")

local maths = { Vec2 = Vec2, Vec3 = Vec3, Quat = Quat }

---@type table<ffi.ctype*, string>
local type_names = {}

---Every FFI type that scripts hold has a name, for messages.
---@param ctype ffi.ctype*
---@param name string
function maths.name_type(ctype, name)
  type_names[ctype] = name
  errors.register_type(ctype, name)
end

maths.name_type(Vec2, "vec2")
maths.name_type(Vec3, "vec3")
maths.name_type(Quat, "quat")

---@param value any
---@return string
function maths.type_of(value)
  for ctype, name in pairs(type_names) do
    if istype(ctype, value) then
      return name
    end
  end
  return type(value)
end

---The parts of anything that serves as a vector, or nil. z is nil where it has only two.
---@param value any
---@return number? x, number? y, number? z
local function parts(value)
  if istype(Vec3, value) then
    return value.x, value.y, value.z
  elseif istype(Vec2, value) then
    return value.x, value.y, nil
  elseif type(value) ~= "table" then
    return nil, nil, nil
  end
  local x, y, z = rawget(value, "x"), rawget(value, "y"), rawget(value, "z")
  if x == nil then
    x, y, z = rawget(value, 1), rawget(value, 2), rawget(value, 3)
  end
  if type(x) == "number" and type(y) == "number" and (z == nil or type(z) == "number") then
    return x, y, z
  end
  return nil, nil, nil
end
maths.parts = parts

---@param value any
---@return number? x, number? y, number? z, number? w
function maths.quat_parts(value)
  if istype(Quat, value) then
    return value.x, value.y, value.z, value.w
  end
  local x, y, z = parts(value)
  local w = z and type(value) == "table" and (rawget(value, "w") or rawget(value, 4))
  if type(w) ~= "number" then
    return nil, nil, nil, nil
  end
  return x, y, z, w
end

---A vector, or three numbers.
---@param value any
---@param second any?
---@param third any?
---@return number x, number y, number z
local function vector(value, second, third)
  if
    type(value) == "number"
    and type(second) == "number"
    and (third == nil or type(third) == "number")
  then
    return value, second, third or 0
  end
  local x, y, z = parts(value)
  if not x then
    errors.raise("expected a vector, not %s", maths.type_of(value))
  end
  return x, y, z or 0
end
maths.vector = vector

---Takes a vector, or its numbers, from the front of some arguments.
---@param size integer how many numbers a vector has here
---@param first any
---@param ... any
---@return any vector, any ... the other arguments
function maths.gather(size, first, ...)
  if type(first) ~= "number" then
    return first, ...
  elseif size == 3 and type((select(2, ...))) == "number" then
    return Vec3(vector(first, ...)), select(3, ...)
  end
  local x, y = vector(first, (...))
  return Vec2(x, y), select(2, ...)
end

---@param value any
---@return number x, number y, number z, number w
local function rotation(value)
  local x, y, z, w = maths.quat_parts(value)
  if not x then
    errors.raise("expected a quat, not %s", maths.type_of(value))
  end
  return x, y, z, w
end

---@param value any
---@return number
local function number(value)
  if type(value) ~= "number" then
    errors.raise("expected a number, not %s", maths.type_of(value))
  end
  return value
end

---One side of `*` or `/`, where a number stands for all parts.
---@param value any
---@return number x, number y, number z
local function factor(value)
  if type(value) == "number" then
    return value, value, value
  end
  return vector(value)
end

---@param methods table<string, function>
---@param name string
---@param fields table<string, boolean>
---@return table
local function base_metatable(methods, name, fields)
  return {
    __index = function(_, key)
      return methods[key]
        or errors.raise(
          "a %s has no '%s'%s",
          name,
          tostring(key),
          errors.hint(tostring(key), methods, fields)
        )
    end,
    __newindex = function()
      errors.raise("a %s is immutable: make a new one", name)
    end,
    __concat = function(left, right)
      return tostring(left) .. tostring(right)
    end,
  }
end

---A vec2 with a vec3 gives a vec3.
---@param methods table<string, function>
---@param name string
---@param fields table<string, boolean>
---@param make fun(other: any, x: number, y: number, z: number): any
---@return table
local function vector_metatable(methods, name, fields, make)
  local metatable = base_metatable(methods, name, fields)
  function metatable.__add(left, right)
    local ax, ay, az = vector(left)
    local bx, by, bz = vector(right)
    return make(right, ax + bx, ay + by, az + bz)
  end
  function metatable.__sub(left, right)
    local ax, ay, az = vector(left)
    local bx, by, bz = vector(right)
    return make(right, ax - bx, ay - by, az - bz)
  end
  function metatable.__mul(left, right)
    local ax, ay, az = factor(left)
    local bx, by, bz = factor(right)
    return make(right, ax * bx, ay * by, az * bz)
  end
  function metatable.__div(left, right)
    local ax, ay, az = factor(left)
    local bx, by, bz = factor(right)
    return make(right, ax / bx, ay / by, az / bz)
  end
  function metatable.__unm(value)
    local x, y, z = vector(value)
    return make(nil, 0 - x, 0 - y, 0 - z)
  end
  function metatable.__eq(left, right)
    local ax, ay, az = parts(left)
    local bx, by, bz = parts(right)
    return ax ~= nil and ax == bx and ay == by and az == bz
  end

  function methods.length(value)
    local x, y, z = vector(value)
    return (sqrt(x * x + y * y + z * z))
  end
  function methods.normalized(value)
    local x, y, z = vector(value)
    local length = sqrt(x * x + y * y + z * z)
    return length == 0 and make(nil, 0, 0, 0) or make(nil, x / length, y / length, z / length)
  end
  function methods.dot(left, right, second, third)
    local ax, ay, az = vector(left)
    local bx, by, bz = vector(right, second, third)
    return ax * bx + ay * by + az * bz
  end
  function methods.lerp(from, to, amount, third, fourth)
    if type(to) == "number" then
      to, amount = maths.gather(fourth and 3 or 2, to, amount, third, fourth)
    end
    local ax, ay, az = vector(from)
    local bx, by, bz = vector(to)
    local rest = 1 - number(amount)
    return make(to, ax * rest + bx * amount, ay * rest + by * amount, az * rest + bz * amount)
  end
  return metatable
end

local vec2_methods, vec3_methods, quat_methods = {}, {}, {}

local vec2_metatable = vector_metatable(
  vec2_methods,
  "vec2",
  { x = true, y = true },
  function(other, x, y, z)
    return istype(Vec3, other) and Vec3(x, y, z) or Vec2(x, y)
  end
)
local vec3_metatable = vector_metatable(
  vec3_methods,
  "vec3",
  { x = true, y = true, z = true },
  function(_, x, y, z)
    return (Vec3(x, y, z))
  end
)
local quat_metatable =
  base_metatable(quat_methods, "quat", { x = true, y = true, z = true, w = true })

function vec2_methods.cross(left, right, second)
  local ax, ay = vector(left)
  local bx, by = vector(right, second)
  return ax * by - ay * bx
end

function vec3_methods.cross(left, right, second, third)
  local ax, ay, az = vector(left)
  local bx, by, bz = vector(right, second, third)
  return (Vec3(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx))
end

function vec2_metatable.__tostring(value)
  return format("vec2(%.14g, %.14g)", value.x, value.y)
end

function vec3_metatable.__tostring(value)
  return format("vec3(%.14g, %.14g, %.14g)", value.x, value.y, value.z)
end

function quat_metatable.__tostring(value)
  return format("quat(%.7g, %.7g, %.7g, %.7g)", value.x, value.y, value.z, value.w)
end

function quat_metatable.__eq(left, right)
  local ax, ay, az, aw = maths.quat_parts(left)
  local bx, by, bz, bw = maths.quat_parts(right)
  return ax ~= nil and ax == bx and ay == by and az == bz and aw == bw
end

function quat_metatable.__unm(value)
  return (Quat(-value.x, -value.y, -value.z, -value.w))
end

function quat_metatable.__mul(left, right)
  local x, y, z, w = rotation(left)
  local bx, by, bz, bw = maths.quat_parts(right)
  if bx then
    local product = Quat(
      w * bx + x * bw + y * bz - z * by,
      w * by - x * bz + y * bw + z * bx,
      w * bz + x * by - y * bx + z * bw,
      w * bw - x * bx - y * by - z * bz
    )
    return product
  end
  bx, by, bz = vector(right)
  local tx, ty, tz = 2 * (y * bz - z * by), 2 * (z * bx - x * bz), 2 * (x * by - y * bx)
  local turned = Vec3(
    bx + w * tx + y * tz - z * ty,
    by + w * ty + z * tx - x * tz,
    bz + w * tz + x * ty - y * tx
  )
  return turned
end

function quat_methods.dot(left, right)
  local ax, ay, az, aw = rotation(left)
  local bx, by, bz, bw = rotation(right)
  return ax * bx + ay * by + az * bz + aw * bw
end

function quat_methods.length(value)
  return (sqrt(quat_methods.dot(value, value)))
end

function quat_methods.normalized(value)
  local x, y, z, w = rotation(value)
  local length = quat_methods.length(value)
  return length == 0 and Quat(0, 0, 0, 0) or Quat(x / length, y / length, z / length, w / length)
end

function quat_methods.inverse(value)
  local x, y, z, w = rotation(value)
  return (Quat(0 - x, 0 - y, 0 - z, w))
end

function quat_methods.lerp(from, to, amount)
  local ax, ay, az, aw = rotation(from)
  local bx, by, bz, bw = rotation(to)
  local cosine = quat_methods.dot(from, to)
  local a, b = 1 - number(amount), amount
  if math.abs(cosine) < 0.9999 then
    local angle = math.acos(math.abs(cosine))
    a, b = math.sin(a * angle), math.sin(b * angle)
  end
  b = cosine < 0 and -b or b
  return quat_methods.normalized(
    Quat(ax * a + bx * b, ay * a + by * b, az * a + bz * b, aw * a + bw * b)
  )
end

ffi.metatype(Vec2, vec2_metatable)
ffi.metatype(Vec3, vec3_metatable)
ffi.metatype(Quat, quat_metatable)

---@param x any?
---@param y any?
---@param z any?
---@return number x, number y, number z
local function constructed(x, y, z)
  if y == nil and z == nil then
    return factor(x or 0)
  end
  return number(x), number(y), z == nil and 0 or number(z)
end

function maths.vec2(x, y)
  x, y = constructed(x, y)
  return (Vec2(x, y))
end

function maths.vec3(x, y, z)
  return (Vec3(constructed(x, y, z)))
end

function maths.quat(x, y, z, w)
  if x == nil then
    return (Quat(0, 0, 0, 1))
  elseif y == nil then
    return (Quat(rotation(x)))
  end
  return (Quat(number(x), number(y), number(z), number(w)))
end

function maths.from_axis_angle(...)
  local axis, radians = maths.gather(3, ...)
  local unit = vec3_methods.normalized(axis)
  local half = unit:length() == 0 and 0 or number(radians) / 2
  local sine = math.sin(half)
  return (Quat(unit.x * sine, unit.y * sine, unit.z * sine, math.cos(half)))
end

function maths.from_euler(radians, second, third)
  local x, y, z = vector(radians, second, third)
  local sin, cos = math.sin, math.cos
  return (Quat(0, 0, sin(z / 2), cos(z / 2)))
    * Quat(0, sin(y / 2), 0, cos(y / 2))
    * Quat(sin(x / 2), 0, 0, cos(x / 2))
end

return maths
