-- Writes PNG files of full colour, or of 16-bit grey.

local ffi = require("ffi")
local files = require("files")
local maths = require("maths")

ffi.cdef([[
int compress2(char *out, unsigned long *out_size, const char *in, unsigned long size, int level);
unsigned long crc32(unsigned long sum, const char *bytes, unsigned size);
]])
local zlib = ffi.load("z")

local png = {}

---@param number integer
local function word(number)
  return ffi.string(ffi.new("int32_t[1]", bit.bswap(number)), 4)
end

---@param text string its name, and then its body
local function chunk(text)
  return word(#text - 4) .. text .. word(tonumber(zlib.crc32(0, text, #text)))
end

---@param format string the bits of a sample, and the colour type
---@param bytes_at fun(x: integer, y: integer): string
local function write(path, width, height, format, bytes_at)
  local parts = {}
  for index = 0, width * height - 1 do
    local x, y = index % width, math.floor(index / width)
    parts[index + 1] = (x == 0 and "\0" or "") .. bytes_at(x, y)
  end
  local rows = table.concat(parts)
  local packed, size = ffi.new("char[?]", 2 * #rows), ffi.new("unsigned long[1]", 2 * #rows)
  assert(zlib.compress2(packed, size, rows, #rows, 9) == 0)
  local header = chunk("IHDR" .. word(width) .. word(height) .. format .. "\0\0\0")
  local body = chunk("IDAT" .. ffi.string(packed, size[0]))
  files.write(path, "\x89PNG\r\n\x1A\n" .. header .. body .. chunk("IEND"))
end

---@param color_at fun(x: integer, y: integer): integer, number 0xRRGGBB, and an alpha from 0 to 1
function png.write(path, width, height, color_at)
  write(path, width, height, "\8\6", function(x, y)
    local color, alpha = color_at(x, y)
    return word(color):sub(2) .. string.char(maths.blend(0, 255, alpha))
  end)
end

---@param level_at fun(x: integer, y: integer): number from 0 to 1
function png.write_grey(path, width, height, level_at)
  write(path, width, height, "\16\0", function(x, y)
    return word(math.floor(level_at(x, y) * 65535 + 0.5)):sub(3)
  end)
end

return png
