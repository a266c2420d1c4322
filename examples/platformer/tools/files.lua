-- Writes text, PNG and WAV files.

local files = {}

---@param path string
---@param bytes string
function files.write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

---@param number integer
---@param size integer
---@return string
local function little_endian(number, size)
  local bytes = {}
  for index = 1, size do
    bytes[index] = bit.band(bit.rshift(number, 8 * (index - 1)), 255)
  end
  return string.char(unpack(bytes))
end

---@param number integer
---@return string
local function big_endian(number)
  return little_endian(number, 4):reverse()
end

---@param name string
---@param body string
---@return string
local function png_chunk(name, body)
  local text, sum = name .. body, -1
  for index = 1, #text do
    sum = bit.bxor(sum, text:byte(index))
    for _ = 1, 8 do
      sum = bit.bxor(bit.rshift(sum, 1), bit.band(sum, 1) * 0xEDB88320)
    end
  end
  return big_endian(#body) .. text .. big_endian(bit.bnot(sum))
end

---Deflate with its fixed codes, and only for runs of one byte, of which pixel art is made.
---@param bytes integer[] each below 144
---@return string
local function compress(bytes)
  local out, pending, count = { "\x78\x01" }, 0, 0
  local function put(code, length)
    for shift = length - 1, 0, -1 do
      pending, count = pending + bit.lshift(bit.band(bit.rshift(code, shift), 1), count), count + 1
      if count == 8 then
        out[#out + 1], pending, count = string.char(pending), 0, 0
      end
    end
  end
  put(6, 3)
  local index = 1
  while index <= #bytes do
    local run = 0
    while run < 10 and bytes[index + run] == bytes[index - 1] do
      run = run + 1
    end
    if run >= 3 then
      put(bit.lshift(run - 2, 5), 12)
    else
      put(0x30 + bytes[index], 8)
    end
    index = index + (run >= 3 and run or 1)
  end
  put(0, 14)
  local low, high = 1, 0
  for _, byte in ipairs(bytes) do
    low = (low + byte) % 65521
    high = (high + low) % 65521
  end
  return table.concat(out) .. big_endian(high * 65536 + low)
end

---@param path string
---@param width integer
---@param height integer
---@param color_at fun(x: integer, y: integer): integer? as 0xRRGGBB; nil is clear
function files.write_png(path, width, height, color_at)
  local palette, indices, bytes = { "\0\0\0" }, {}, {}
  for y = 0, height - 1 do
    bytes[#bytes + 1] = 0
    for x = 0, width - 1 do
      local color = color_at(x, y)
      if color and not indices[color] then
        indices[color] = #palette
        palette[#palette + 1] = big_endian(color):sub(2)
      end
      bytes[#bytes + 1] = color and indices[color] or 0
    end
  end
  files.write(
    path,
    table.concat({
      "\x89PNG\r\n\x1A\n",
      png_chunk("IHDR", big_endian(width) .. big_endian(height) .. "\8\3\0\0\0"),
      png_chunk("PLTE", table.concat(palette)),
      png_chunk("tRNS", "\0"),
      png_chunk("IDAT", compress(bytes)),
      png_chunk("IEND", ""),
    })
  )
end

---@param path string
---@param rate integer
---@param samples number[] from -1 to 1
function files.write_wav(path, rate, samples)
  local parts = { "RIFF", little_endian(36 + 2 * #samples, 4), "WAVEfmt " }
  local format =
    { { 16, 4 }, { 1, 2 }, { 1, 2 }, { rate, 4 }, { 2 * rate, 4 }, { 2, 2 }, { 16, 2 } }
  for _, field in ipairs(format) do
    parts[#parts + 1] = little_endian(field[1], field[2])
  end
  parts[#parts + 1] = "data" .. little_endian(2 * #samples, 4)
  for _, sample in ipairs(samples) do
    assert(math.abs(sample) <= 1, path .. " is too loud")
    parts[#parts + 1] = little_endian(math.floor(sample * 32767 + 0.5), 2)
  end
  files.write(path, table.concat(parts))
end

return files
