-- The island's heights and paint, and what grows on it. The arena's floor is at y = 0.

local files = require("files")
local maths = require("maths")
local png = require("png")

local chance, length, mix, noise, step =
  maths.chance, maths.length, maths.mix, maths.noise, maths.step

-- As prefabs/island.toml has them.
local SIZE, LOWEST, HEIGHT, SEA = 96, -6, 20, -2.4
local BEACONS = { { -10, -3 }, { 10, -3 }, { 0, 10 } }
local GATES = { { -12, -13 }, { 12, -13 }, { -15, 9 }, { 15, 9 } }
local WALL = 20

---@return number distance to the nearest of the places
local function nearest(places, x, z)
  local least = math.huge
  for _, place in ipairs(places) do
    least = math.min(least, length(x - place[1], z - place[2]))
  end
  return least
end

local function hill(x, z, radius, height)
  return height * step(radius, 0, length(x, z))
end

local function height_at(x, z)
  local out = length(x, z)
  local swell = 0.55 * noise(x / 5, z / 5)
    + 0.12 * noise(x / 1.7, z / 1.7)
    + hill(x, z + 13, 8, 1.5)
  local level = step(5, 8, out)
    * step(2.5, 5.5, math.min(nearest(BEACONS, x, z), nearest(GATES, x, z)))
  local crags = hill(x - 12, z + 31, 14, 13)
    + hill(x - 27, z + 17, 13, 8)
    + hill(x + 3, z + 28, 10, 5)
  crags = crags * step(WALL, WALL + 6, out) * (1 + 0.22 * noise(x / 2.5, z / 2.5))
  local shore = length(x - 4 * step(0, 20, x), z + 7 * step(0, -20, z) * step(-14, 4, x))
  shore = shore + 3 * noise(x / 8 + 3, z / 8) * step(WALL, WALL + 4, out)
  local fall = 1.8 * step(21, 24.5, shore) + 4.2 * step(23, 41, shore)
  return math.max(LOWEST, swell * level * step(28, 22, shore) + crags - fall)
end

---@return number distance to the middle of the nearest path
local function to_path(x, z)
  local bent_x, bent_z = x + 0.7 * noise(x / 4, z / 4 + 9), z + 0.7 * noise(x / 4 + 9, z / 4)
  local least =
    math.min(length(x, z) - 4.6, nearest(BEACONS, x, z) - 1.7, nearest(GATES, x, z) - 1.4)
  for _, places in ipairs({ BEACONS, GATES }) do
    for _, place in ipairs(places) do
      local narrower = places == GATES and 0.35 or 0
      least = math.min(least, maths.to_line(bent_x, bent_z, 0, 0, place[1], place[2]) + narrower)
    end
  end
  return least + 0.22 * noise(x * 1.3, z * 1.3)
end

local function metres(pixel, pixels)
  return (pixel / (pixels - 1) - 0.5) * SIZE
end

png.write_grey("art/heights.png", 81, 81, function(x, y)
  return (height_at(metres(x, 81), metres(y, 81)) - LOWEST) / HEIGHT
end)

-- For shaders/sea.fs: alpha is how shallow the water is.
png.write("art/shallows.png", 128, 128, function(x, y)
  local depth = SEA - height_at(metres(x, 128), metres(y, 128))
  return 0xffffff, math.min(1 - depth / (SEA - LOWEST), 1)
end)

png.write("art/paint.png", 512, 512, function(column, row)
  local x, z = metres(column, 512), metres(row, 512)
  if height_at(x, z) < -1.3 then
    return 0xe8cc90, 0
  end
  local patches = noise(x / 4.5 + 7, z / 4.5) + 0.4 * noise(x / 1.4, z / 1.4)
  local color = maths.blend(0x5c9c48, 0x7cb04c, step(-0.36, -0.24, patches))
  color = maths.blend(color, 0x9cbc50, step(0.38, 0.5, patches))
  local fallen = step(5.2, 4.8, length(x, z + 13) + 1.6 * noise(x * 1.2, z * 1.2))
  color = maths.blend(color, 0xd09440, 0.7 * fallen)
  return maths.blend(color, 0xd0b878, step(0.95, 0.75, to_path(x, z))), 1
end)

local lines = { "# tools/island.lua writes this file.", "nodes = [" }

local function place(part, x, z, size, degrees)
  local format = '  { mesh_renderer = "models/props.glb#%s", position = [%.1f, %.2f, %.1f], '
    .. "rotation_degrees = [0, %d, 0], scale = %.1f },"
  table.insert(
    lines,
    format:format(part, x, height_at(x, z), z, degrees or 360 * chance(x, z), size)
  )
end

---Tries places evenly over a disc, as a sunflower's seeds lie.
---@param choose fun(x: number, z: number, luck: number): string?, number? a part and its size
local function scatter(count, radius, choose)
  for number = 1, count do
    local out, angle = radius * math.sqrt(number / count), 2.39996 * number + radius
    local x = out * math.sin(angle) + chance(number, 1) - 0.5
    local z = out * math.cos(angle) + chance(number, 2) - 0.5
    local part, size = choose(x, z, chance(number, count))
    if part then
      place(part, x, z, size * mix(0.8, 1.25, chance(number, 3)))
    end
  end
end

for number = 0, 35 do
  local x, z = WALL * math.sin(math.rad(10 * number)), WALL * math.cos(math.rad(10 * number))
  place(number % 3 > 0 and "Wall" or z < 0 and "Column" or "Stump", x, z, 1, 10 * number)
end

-- Trees in the south would hide the hero from the camera, and in the west the sea from the title.
scatter(330, 40, function(x, z, luck)
  local height = height_at(x, z)
  if length(x, z) < WALL + 1.3 or height < SEA - 1.2 or height > 8 then
    return nil
  elseif height < -1.3 then
    return luck < 0.3 and "Rock" or nil, 0.8 + 4 * luck
  elseif z > 9 or x < -13 then
    return "Bush", 1.2
  end
  return luck < 0.62 and "Pine" or luck < 0.82 and "Maple" or "Birch", 1.15
end)

scatter(300, 22, function(x, z, luck)
  if to_path(x, z) < 1.2 or noise(x / 3, z / 3 + 5) < -0.35 then
    return nil
  elseif math.abs(length(x, z) - WALL) < 1.5 then
    return "Bush", 0.9
  elseif luck < 0.08 then
    return "Rock", 0.3
  end
  return luck < 0.62 and "Grass" or luck < 0.84 and "Daisies" or "Poppies", 1.1
end)

files.write("prefabs/scenery.toml", table.concat(lines, "\n") .. "\n]\n")
