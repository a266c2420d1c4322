-- The pictures of the HUD and of particles. Each is drawn on a square from -1 to 1, with Y up.

local maths = require("maths")
local png = require("png")

local blend, length, step = maths.blend, maths.length, maths.step

---@param frames (fun(x: number, y: number): integer, number)[] each gives a colour and an alpha
local function sheet(name, size, frames)
  png.write("art/" .. name .. ".png", size * #frames, size, function(x, y)
    local draw = frames[math.floor(x / size) + 1]
    return draw((x % size + 0.5) / size * 2 - 1, 1 - (y + 0.5) / size * 2)
  end)
end

---@param outside fun(x: number, y: number): number the distance from its edge
local function outlined(outside, color, top_color)
  return function(x, y)
    local fill = blend(color, top_color, step(-0.6, 0.6, y))
    return blend(fill, 0x281c34, step(-0.03, 0.03, outside(x, y))), step(0.16, 0.1, outside(x, y))
  end
end

---A ball at the origin that tapers to a point above it.
local function drop(x, y, radius, tip)
  local least = math.huge
  for share = 0, 1, 1 / 64 do
    least = math.min(least, length(x, y - tip * share) - radius * (1 - 0.92 * share))
  end
  return least
end

local function heart(x, y)
  local across, down = math.abs(x) - 0.37, 0.27 - y
  return drop(0.93 * across + 0.37 * down, 0.93 * down - 0.37 * across, 0.45, 1)
end

local function flame(x, y)
  return math.min(
    drop(x - 0.12 * math.sin(4 * y), y + 0.3, 0.5, 1.08),
    drop(x + 0.3 + 0.25 * y, y + 0.2, 0.28, 0.55)
  )
end

local function slime(x, y)
  local body = math.max(drop(x, y + 0.25, 0.8, 0.92), -0.65 - y)
  return math.max(body, 0.14 - length(math.abs(x) - 0.3, (y + 0.1) * 0.75))
end

sheet("icons", 64, {
  outlined(heart, 0xe02048, 0xff7080),
  outlined(heart, 0x483c58, 0x605470),
  outlined(flame, 0xff7020, 0xffe060),
  outlined(flame, 0x483c58, 0x605470),
  outlined(slime, 0x8040e0, 0xe088ff),
})

sheet("glow", 32, {
  function(x, y)
    return 0xffffff, step(1, 0, length(x, y)) ^ 1.5
  end,
})

sheet("puff", 32, {
  function(x, y)
    return 0xffffff, step(0.98, 0.82, length(x, y))
  end,
})

-- The shade behind the title's menu, which fades out to the right.
png.write("art/shade.png", 128, 2, function(x)
  return 0x201438, 0.72 * step(127, 10, x)
end)
