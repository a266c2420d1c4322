-- Everything that has no clips, as the parts of one model.

local maths = require("maths")
local Shape = require("shape")
local write_model = require("gltf")

local ball, block, lathe, many, chance =
  Shape.ball, Shape.block, Shape.lathe, Shape.many, maths.chance

local STONE, PALE_STONE, BARK, PALE_BARK = 0x8f8a94, 0xd9cfc0, 0x4f342e, 0x84573c

---@return Shape
local function masonry(width, height, depth, seed)
  local top = maths.blend(PALE_STONE, 0xb5ada8, chance(seed, 1))
  return block(width, height, depth, STONE, top):roughened(0.04, seed)
end

---@return Shape
local function leaves(size, seed, color, top_color)
  return ball(7, color, top_color):roughened(0.16, seed):scaled(size, size * 0.78, size)
end

---@return Part
local function broadleaf(name, color, top_color)
  return {
    name = name,
    lathe(5, { 0.34, -0.4, 0.2, 0.5, 0.15, 2.4 }, BARK, PALE_BARK),
    leaves(1.35, 1, color, top_color):moved(0, 3.1, 0),
    many(3, function(number, degrees)
      return leaves(0.95, number, color, top_color)
        :moved(0.95, 2 + 0.2 * number, 0)
        :turned("y", degrees)
    end),
  }
end

---@return Shape
local function bough(number, degrees)
  local reach, height = 2.3 + 0.7 * (number % 2), 5.9 - 1.1 * (number % 2)
  local berries = many(12, function(berry, around)
    local place = ball(4, 0xb00f2a, 0xff3040):scaled(0.15):moved(1.72, 0.16 * (berry % 3), 0)
    return place
      :turned("z", 55 * chance(math.floor(berry / 3), number) - 25)
      :turned("y", around - 23 * (berry % 3))
  end)
  local lean = -math.deg(math.atan2(reach, height - 2.4))
  return Shape.join({
    lathe(5, { 0.32, 0, 0.14, 3.6 }, BARK, PALE_BARK):turned("z", lean):moved(0, 2.4, 0),
    lathe(4, { 0.42, 0, 0, 1.9 }, BARK):turned("z", -108):moved(0.2, 0.45, 0),
    Shape.join({ leaves(1.75, number, 0xd2452a, 0xffb23e), berries }):moved(reach, height, 0),
  }):turned("y", degrees)
end

---@param drums integer
---@return Shape
local function column(drums)
  return Shape.join({
    masonry(1.3, 0.7, 1.3, drums):moved(0, -0.35, 0),
    many(drums, function(number)
      local drum =
        lathe(8, { 0.42, 0, 0.48, 0.06, 0.46, 0.8, 0.4, 0.86, 0, 0.86 }, 0xb0a8a8, PALE_STONE)
      return drum:roughened(0.03, number):turned("y", 14 * number):moved(0, 0.85 * number - 0.5, 0)
    end),
  })
end

---A ring of flagstones.
---@return Shape
local function paving(radius, count, gaps)
  return many(count, function(number, degrees)
    local color = maths.blend(0xd8c8ac, 0xa39a9a, chance(number, radius))
    local slab = block(360 / count - 90 / count / radius, 0.3, 0.92, color):bent(function(x, y, z)
      local angle = math.rad(x + degrees + 20 * radius)
      return (radius + z) * math.sin(angle), y - 0.24, (radius + z) * math.cos(angle)
    end)
    return chance(radius, number) < gaps and Shape.join({}) or slab:roughened(0.025)
  end)
end

---@return Shape
local function blades(count, color, tip_color)
  return many(count, function(number, degrees)
    local blade = lathe(3, { 0.07, -0.1, 0, 0.3 + 0.3 * chance(number, 2) }, color, tip_color)
    return blade:turned("z", -22):moved(0.05 + 0.25 * chance(number, 3), 0, 0):turned("y", degrees)
  end)
end

---@return Part
local function flowers(name, color)
  return {
    name = name,
    blades(4, 0x4d9444, 0x9ccc58),
    many(4, function(number, degrees)
      local head = lathe(5, { 0, -0.07, 0.11, 0.02, 0, 0.04 }, color)
      return head:moved(0.15 + 0.09 * number, 0.2 + 0.2 * chance(number, 5), 0):turned("y", degrees)
    end),
  }
end

write_model("props", {
  broadleaf("Maple", 0xc23c30, 0xff9038),
  broadleaf("Birch", 0xd08a28, 0xffdc58),
  flowers("Daisies", 0xfff6e0),
  flowers("Poppies", 0xff6048),
  { name = "Grass", blades(7, 0x4d9444, 0xc0dc60) },
  { name = "Rock", ball(6, 0x666a84, 0xc0b8b8):roughened(0.2):scaled(1, 0.8, 0.85) },
  {
    name = "Bush",
    leaves(0.75, 1, 0x2c7048, 0x84bc4c):moved(0, 0.3, 0),
    leaves(0.5, 2, 0x2c7048, 0x84bc4c):moved(0.7, 0.2, 0.2),
  },
  { name = "Stump", column(1) },
  { name = "Column", column(4), masonry(1.25, 0.35, 1.25, 3):moved(0, 3.74, 0) },
  { name = "Fence", lathe(32, { 19.3, -4, 19.3, 8 }, STONE) },
  {
    name = "Pine",
    lathe(5, { 0.26, -0.5, 0.18, 1.4 }, BARK, PALE_BARK),
    many(4, function(tier)
      local cone = lathe(7, { 0, 0.15, 1.75 - 0.32 * tier, 0, 0, 1.7 }, 0x143f44, 0x4c9c60)
      return cone:roughened(0.09, tier):turned("y", 25 * tier):moved(0, 0.85 * tier + 0.1, 0)
    end),
  },
  {
    name = "Rowan",
    lathe(7, { 1.1, -0.5, 0.72, 0.7, 0.56, 2.2, 0.62, 3, 0.2, 6 }, BARK, PALE_BARK):roughened(0.08),
    many(6, bough),
    leaves(2.3, 9, 0xe05a2a, 0xffc84a):moved(0, 7, 0),
  },
  {
    name = "Wall",
    many(3, function(number)
      return masonry(0.98, 1, 0.8, number):moved(number - 2, -0.5, 0)
    end),
    masonry(1.1, 0.5, 0.72, 4):moved(-0.45, 0.48, 0),
    masonry(0.6, 0.4, 0.6, 5):turned("y", 20):moved(0.6, 0.48, 0),
  },
  {
    name = "Plaza",
    lathe(10, { 1.05, -0.2, 1, 0.07, 0, 0.09 }, 0xd08c50),
    paving(1.6, 9, 0),
    paving(2.6, 14, 0),
    paving(3.6, 19, 0.08),
    paving(4.6, 24, 0.45),
  },
  {
    name = "Gate",
    many(3, function(number)
      return masonry(0.85, 0.9, 1, number):moved(1.5, 0.85 * number - 1.25, 0)
    end):paired(),
    many(7, function(number)
      local stone = masonry(0.72, number == 4 and 1.1 or 0.8, 1, number):moved(0, 1.1, 0)
      return stone:turned("z", 25.7 * (number - 4)):moved(0, 2.15, 0)
    end),
    glow = ball(4, 0xc060ff, 0xf8d0ff):scaled(0.2, 0.3, 0.62):moved(0, 3.8, 0),
  },
  {
    name = "Beacon",
    paving(1.5, 9, 0),
    lathe(8, { 1, -0.2, 0.95, 0.22, 0.5, 0.26, 0.36, 0.5, 0.32, 1, 0.5, 1.1 }, STONE, PALE_STONE),
    lathe(8, { 0.3, 1.05, 0.72, 1.3, 0.82, 1.6, 0.7, 1.6, 0.6, 1.45 }, 0x7a4a2c, 0xf0b850),
    ball(6, 0x30242c):roughened(0.15):scaled(0.62, 0.22, 0.62):moved(0, 1.48, 0),
  },
  {
    name = "Arrow",
    lathe(4, { 0.03, -0.5, 0.03, 0.3 }, 0xe0b070):turned("x", -90),
    lathe(3, { 0, -0.4, 0.13, -0.55, 0.03, -0.22 }, 0xff5040):turned("x", -90),
    glow = lathe(4, { 0, 0.22, 0.1, 0.28, 0, 0.58 }, 0xfff4c0):turned("x", -90),
  },
  {
    name = "Heart",
    lathe(8, { 0, -0.42, 0.2, -0.08, 0.25, 0.12, 0.17, 0.28, 0, 0.33 }, 0xe01840, 0xff6078)
      :turned("z", -28)
      :moved(0.17, 0, 0)
      :paired(),
  },
  {
    -- It is white, to take each player's colour.
    name = "Cloak",
    lathe(8, { 0, 0.1, 0.46, 0, 0.36, 0.3, 0.27, 0.5, 0.1, 0.62 }, 0xa8a8c0, 0xe8e8f0):bent(
      function(x, y, z)
        return x, math.max(y, 0.32 - 1.2 * z), z + 0.08
      end
    ),
    lathe(
      8,
      { 0, 0.56, 0.3, 0.64, 0.43, 0.88, 0.38, 1.12, 0.2, 1.32, 0, 1.45 },
      0xd8d8e0,
      0xffffff
    ):bent(function(x, y, z)
      return x, y, z + 0.1 + 4.5 * math.max(y - 1.05, 0) ^ 2 - 0.5 * math.max(y - 0.85, 0)
    end),
  },
})
