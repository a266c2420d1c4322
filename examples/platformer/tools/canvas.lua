-- Pixels to draw on, from 0, 0 at the top left. A colour is a letter of the palette, or 0xRRGGBB.

local files = require("files")

local PALETTE = {
  k = 0x2b1d2e, -- outlines
  w = 0xfff4dc,
  o = 0xf58a3a, -- fur
  O = 0xc9572b,
  r = 0xe03c48,
  R = 0x9c2440,
  y = 0xffd84a,
  Y = 0xe0961f,
  l = 0xa4dc58, -- leaves, from light to dark
  g = 0x5cb44a,
  G = 0x35804a,
  F = 0x245848,
  t = 0xc8905c, -- earth and wood
  b = 0x96603f,
  B = 0x6e4234,
  D = 0x4e2f30,
  s = 0xcdd4dc, -- stone
  S = 0x8690a8,
  v = 0xc07ce8, -- slime
  V = 0x8448b8,
  c = 0xd8f6ff, -- water
  a = 0x4cb0e8,
  A = 0x3484cc,
}

---@alias Color string|integer

---@class Canvas
---@field width integer
---@field height integer
---@field pixels table<integer, integer>
local Canvas = {}
Canvas.__index = Canvas

---@param width integer
---@param height integer
---@param shade (fun(x: integer, y: integer): Color?)?
---@return Canvas
function Canvas.new(width, height, shade)
  local canvas = setmetatable({ width = width, height = height, pixels = {} }, Canvas)
  for index = 0, shade and width * height - 1 or -1 do
    local x, y = index % width, math.floor(index / width)
    canvas:set(x, y, shade(x, y))
  end
  return canvas
end

---@param text string a word for each row, and a letter for each pixel; `.` is clear
---@return Canvas
function Canvas.of(text)
  local rows = {}
  for row in text:gmatch("%S+") do
    rows[#rows + 1] = row
  end
  return Canvas.new(#rows[1], #rows, function(x, y)
    return PALETTE[rows[y + 1]:sub(x + 1, x + 1)]
  end)
end

---@param frames Canvas[] all of one size
---@param columns integer?
---@return Canvas
function Canvas.sheet(frames, columns)
  columns = columns or #frames
  local width, height = frames[1].width, frames[1].height
  local sheet = Canvas.new(columns * width, math.ceil(#frames / columns) * height)
  for index, frame in ipairs(frames) do
    sheet:stamp(frame, (index - 1) % columns * width, math.floor((index - 1) / columns) * height)
  end
  return sheet
end

---From 0 up to 1, and always the same for the same numbers.
---@param x integer
---@param y integer
---@return number
function Canvas.noise(x, y)
  local mixed = (x * 7919 + y * 104729 + 31) % 65521
  return (mixed * mixed % 65521 * 4093 + mixed) % 1009 / 1009
end

---@return integer?
function Canvas:get(x, y)
  return x >= 0 and x < self.width and self.pixels[y * self.width + x] or nil
end

---@param color Color?
function Canvas:set(x, y, color)
  if color and x >= 0 and x < self.width and y >= 0 and y < self.height then
    self.pixels[y * self.width + x] = PALETTE[color] or color
  end
end

---@param other Canvas
---@return Canvas self
function Canvas:stamp(other, left, top)
  for index, color in pairs(other.pixels) do
    self:set(left + index % other.width, top + math.floor(index / other.width), color)
  end
  return self
end

---@return Canvas
function Canvas:mirrored()
  return Canvas.new(self.width, self.height, function(x, y)
    return self:get(self.width - 1 - x, y)
  end)
end

---@param color Color?
---@return Canvas
function Canvas:outlined(color)
  return Canvas.new(self.width, self.height, function(x, y)
    local beside = self:get(x - 1, y) or self:get(x + 1, y)
    local touches = beside or self:get(x, y - 1) or self:get(x, y + 1)
    return self:get(x, y) or touches and (color or "k") or nil
  end)
end

---@param name string
function Canvas:save(name)
  files.write_png("art/" .. name .. ".png", self.width, self.height, function(x, y)
    return self:get(x, y)
  end)
end

return Canvas
