-- The hero and the foes, with their clips. Each stands on its origin and faces -Z.

local Shape = require("shape")
local write_model = require("gltf")

local ball, block, lathe, many = Shape.ball, Shape.block, Shape.lathe, Shape.many
local abs, cos, sin = math.abs, math.cos, math.sin

local SKIN, LEATHER, DARK = 0xffc088, 0x8a5634, 0x281c34

---@return Shape
local function eyes(size, color, x, y, z)
  return ball(6, color):scaled(size, size * 1.3, size * 0.6):moved(x, y, z):paired()
end

---@return Part
local function leg(name, x)
  local boot = block(0.2, 0.2, 0.32, 0x50302a, LEATHER):moved(0, -0.5, -0.04)
  return { name = name, at = { x, 0.5, 0 }, lathe(6, { 0.08, -0.35, 0.11, 0.05 }, 0x404058), boot }
end

---@return Shape
local function arm()
  local hand = ball(6, SKIN):scaled(0.1):moved(0, -0.46, 0)
  return Shape.join({ lathe(6, { 0.08, -0.42, 0.1, 0, 0, 0.06 }, 0xf8d898), hand })
end

local bow = Shape.join({
  lathe(
    5,
    { 0, -0.72, 0.035, -0.55, 0.05, -0.3, 0.06, 0, 0.05, 0.3, 0.035, 0.55, 0, 0.72 },
    0xf0b040
  ):bent(function(x, y, z)
    return x, y, z + 0.65 * y * y
  end),
  lathe(3, { 0.012, -0.68, 0.012, 0.68 }, 0xffffff):moved(0, 0, 0.3),
})

write_model("hero", {
  {
    name = "Body",
    at = { 0, 0.5, 0 },
    lathe(8, { 0, -0.08, 0.32, -0.08, 0.25, 0.16, 0.27, 0.4, 0.1, 0.6 }, 0xd09850, 0xf8d898),
    lathe(8, { 0.29, 0.08, 0.28, 0.18 }, LEATHER),
    ball(8, SKIN):scaled(0.32, 0.28, 0.3):moved(0, 0.86, -0.17),
    eyes(0.05, DARK, 0.13, 0.89, -0.43),
    Shape.join({
      lathe(6, { 0, -0.3, 0.09, -0.3, 0.12, 0.25, 0, 0.25 }, 0x60382a, LEATHER),
      many(3, function(_, degrees)
        return lathe(3, { 0.01, 0.25, 0.06, 0.4, 0, 0.52 }, 0xfff4e0)
          :moved(0.06, 0, 0)
          :turned("y", degrees)
      end),
    })
      :turned("z", -35)
      :moved(0.02, 0.25, 0.47),
  },
  {
    name = "BowArm",
    parent = "Body",
    at = { 0.3, 0.42, -0.12 },
    arm(),
    bow:turned("z", -25):turned("x", -90):moved(0, -0.5, 0),
  },
  { name = "Arm", parent = "Body", at = { -0.3, 0.42, -0.12 }, arm() },
  leg("LeftLeg", -0.14),
  leg("RightLeg", 0.14),
}, {
  {
    name = "Idle",
    seconds = 1.6,
    pose = function(phase)
      return {
        Body = { lift = 0.02 * sin(phase) },
        BowArm = { x = 1.35 + 0.04 * cos(phase) },
        Arm = { x = 0.9 },
      }
    end,
  },
  {
    name = "Run",
    seconds = 0.45,
    pose = function(phase)
      return {
        Body = { x = -0.14, lift = 0.09 * abs(cos(phase)) },
        BowArm = { x = 1.5 + 0.1 * sin(phase) },
        Arm = { x = 0.3 + 0.8 * sin(phase) },
        LeftLeg = { x = 0.9 * sin(phase) },
        RightLeg = { x = -0.9 * sin(phase) },
      }
    end,
  },
})

write_model("slime", {
  {
    name = "Body",
    lathe(
      10,
      { 0, 0, 0.52, 0, 0.66, 0.22, 0.62, 0.52, 0.42, 0.82, 0.14, 0.98, 0, 1.14 },
      0x5424b0,
      0xe078ff
    ),
    eyes(0.07, DARK, 0.21, 0.54, -0.635),
    ball(6, DARK):scaled(0.14, 0.06, 0.05):moved(0, 0.28, -0.62),
    glow = eyes(0.15, 0xfff8e8, 0.23, 0.56, -0.55),
  },
}, {
  {
    name = "Hop",
    seconds = 0.6,
    pose = function(phase)
      return { Body = { lift = 0.4 * math.max(sin(phase), 0), squash = 0.22 * sin(phase + 0.5) } }
    end,
  },
})

---@param side number 1 is the right
---@return Part
local function wing(name, side)
  local fingers = many(3, function(number)
    local finger =
      lathe(4, { 0, 0, 0.26, 0.6 - 0.1 * number, 0, 1.15 - 0.15 * number }, 0x5c2484, 0xff5c98)
    return finger:scaled(0.15, 1, 1):turned("x", 30 * number - 45):turned("z", -90 * side)
  end)
  return { name = name, parent = "Body", at = { 0.2 * side, 0.05, 0 }, fingers }
end

write_model("bat", {
  {
    name = "Body",
    at = { 0, 1, 0 },
    ball(8, 0x2c1c54, 0x6c40a8):scaled(0.33),
    lathe(4, { 0.13, 0, 0, 0.36 }, 0x6c40a8, 0xff5c98)
      :turned("z", -18)
      :moved(0.15, 0.2, 0)
      :paired(),
    glow = eyes(0.07, 0xffe850, 0.12, 0.06, -0.28),
  },
  wing("LeftWing", -1),
  wing("RightWing", 1),
}, {
  {
    name = "Fly",
    seconds = 0.35,
    pose = function(phase)
      local flap = 0.75 * sin(phase)
      return {
        Body = { lift = 0.09 * cos(phase) },
        LeftWing = { z = -flap },
        RightWing = { z = flap },
      }
    end,
  },
})

---@return Shape
local function boulder(size, x, y, z)
  return ball(6, 0x3c3858, 0x8884a8):roughened(0.14, size):scaled(size):moved(x, y, z)
end

---@return Part
local function limb(name, side)
  local shoulder, fist = boulder(0.55, 0, 0, 0), boulder(0.58, 0.25 * side, -1.35, -0.1)
  return {
    name = name,
    parent = "Body",
    at = { 1.2 * side, 1.15, 0 },
    shoulder,
    boulder(0.36, 0.2 * side, -0.7, 0),
    fist,
  }
end

write_model("golem", {
  {
    name = "Body",
    at = { 0, 1, 0 },
    boulder(1.05, 0, 0.85, 0),
    boulder(0.65, 0, 0.05, 0),
    boulder(0.5, 0, 1.75, -0.5),
    glow = Shape.join({
      eyes(0.09, 0xffe850, 0.18, 1.8, -0.95),
      many(5, function(number)
        local crystal =
          lathe(4, { 0.16, 0.8, 0.24, 1.3, 0, 1.85 - 0.2 * (number % 2) }, 0x8030e0, 0xf8b0ff)
        return crystal:turned("z", 24 * (number - 3)):turned("x", 25):moved(0, 0.85, 0)
      end),
    }),
  },
  limb("LeftArm", -1),
  limb("RightArm", 1),
  { name = "LeftLeg", at = { -0.5, 0.9, 0 }, boulder(0.48, 0, -0.5, 0) },
  { name = "RightLeg", at = { 0.5, 0.9, 0 }, boulder(0.48, 0, -0.5, 0) },
}, {
  {
    name = "Walk",
    seconds = 1.2,
    pose = function(phase)
      local ahead, behind = { x = 0.6 * sin(phase) }, { x = -0.6 * sin(phase) }
      local body = { z = 0.08 * cos(phase), lift = 0.1 * abs(cos(phase)) }
      return { Body = body, LeftArm = ahead, RightArm = behind, LeftLeg = behind, RightLeg = ahead }
    end,
  },
})
