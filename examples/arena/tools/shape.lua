-- Faceted solids with coloured corners. Each method changes the shape, and returns it.

local maths = require("maths")

---@class Shape
---@field points number[][] x, y, z and 0xRRGGBB
---@field corners integer[] three for each triangle, from 0
local Shape = {}
Shape.__index = Shape

---@param shapes Shape[]
---@return Shape
function Shape.join(shapes)
  local whole = setmetatable({ points = {}, corners = {} }, Shape)
  for _, shape in ipairs(shapes) do
    for _, corner in ipairs(shape.corners) do
      table.insert(whole.corners, corner + #whole.points)
    end
    for _, point in ipairs(shape.points) do
      table.insert(whole.points, { unpack(point) })
    end
  end
  return whole
end

---@param count integer
---@param make fun(number: integer, degrees: number): Shape given an even share of a full turn
---@return Shape
function Shape.many(count, make)
  local shapes = {}
  for number = 1, count do
    shapes[number] = make(number, 360 * number / count)
  end
  return Shape.join(shapes)
end

---Turns an outline about Y.
---@param sides integer
---@param outline number[] a radius and a height for each ring, upward
---@param color integer
---@param top_color integer? that it shades to
---@return Shape
function Shape.lathe(sides, outline, color, top_color)
  local shape, rings = Shape.join({}), #outline / 2
  for ring = 0, rings - 1 do
    local radius, height = outline[2 * ring + 1], outline[2 * ring + 2]
    local shade = maths.blend(color, top_color or color, ring / (rings - 1))
    for side = 0, sides - 1 do
      local angle = 2 * math.pi * (side + 0.5) / sides
      table.insert(
        shape.points,
        { radius * math.sin(angle), height, radius * math.cos(angle), shade }
      )
      local a, b = ring * sides + side, ring * sides + (side + 1) % sides
      if ring > 0 and radius > 0 then
        shape:triangle(a - sides, b, a)
      end
      if ring > 0 and outline[2 * ring - 1] > 0 then
        shape:triangle(a - sides, b - sides, b)
      end
    end
  end
  return shape
end

---With a radius of 1.
---@return Shape
function Shape.ball(sides, color, top_color)
  local outline, bands = {}, math.ceil(sides * 0.6)
  for ring = 0, bands do
    table.insert(outline, ring % bands == 0 and 0 or math.sin(math.pi * ring / bands))
    table.insert(outline, -math.cos(math.pi * ring / bands))
  end
  return Shape.lathe(sides, outline, color, top_color)
end

---It stands on the origin, and its top is bevelled.
---@return Shape
function Shape.block(width, height, depth, color, top_color)
  local outline = { 0, 0, 0.707, 0, 0.707, 0.88, 0.62, 1, 0, 1 }
  return Shape.lathe(4, outline, color, top_color):scaled(width, height, depth)
end

function Shape:triangle(...)
  for _, corner in ipairs({ ... }) do
    table.insert(self.corners, corner)
  end
end

---@param move fun(x: number, y: number, z: number): number, number, number
function Shape:bent(move)
  for _, point in ipairs(self.points) do
    point[1], point[2], point[3] = move(unpack(point))
  end
  return self
end

function Shape:moved(dx, dy, dz)
  return self:bent(function(x, y, z)
    return x + dx, y + dy, z + dz
  end)
end

function Shape:scaled(width, height, depth)
  return self:bent(function(x, y, z)
    return x * width, y * (height or width), z * (depth or width)
  end)
end

---@param axis "x"|"y"|"z"
function Shape:turned(axis, degrees)
  local a, b = unpack(({ x = { 2, 3 }, y = { 3, 1 }, z = { 1, 2 } })[axis])
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  for _, point in ipairs(self.points) do
    point[a], point[b] = point[a] * cos - point[b] * sin, point[a] * sin + point[b] * cos
  end
  return self
end

---Shifts each corner by chance. Corners that meet stay together.
function Shape:roughened(amount, seed)
  return self:bent(function(x, y, z)
    local function shift(axis)
      return amount * (2 * maths.chance(x + 3 * y + axis, z + (seed or 0)) - 1)
    end
    return x + shift(1), y + shift(2), z + shift(3)
  end)
end

---Adds a copy of itself on the other side of X.
---@return Shape
function Shape:paired()
  local other = Shape.join({ self }):scaled(-1, 1, 1)
  for index = 1, #other.corners, 3 do
    other.corners[index], other.corners[index + 1] = other.corners[index + 1], other.corners[index]
  end
  return Shape.join({ self, other })
end

return Shape
