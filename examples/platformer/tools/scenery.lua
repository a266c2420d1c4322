-- What lies behind the level. The wide pictures repeat from side to side.

local Canvas = require("canvas")

local WIDTH = 256
local noise = Canvas.noise

---A sum of waves that meets itself again after WIDTH.
---@param waves number[][] each has a count, a height and a phase
local function swell(x, waves)
  local sum = 0
  for _, wave in ipairs(waves) do
    sum = sum + wave[2] * math.sin(2 * math.pi * wave[1] * x / WIDTH + wave[3])
  end
  return sum
end

local SKY = { 0x5aa6ec, 0x68b2f0, 0x78bef3, 0x8acaf5, 0x9fd6f6, 0xb6e2f6, 0xcfecf4, 0xe6f4ee }
Canvas.new(64, 240, function(x, y)
  local dither = (x + y) % 2 * 3
  return SKY[math.min(math.floor((y + dither) / 24) + 1, #SKY)]
end):save("sky")

local CLOUDS = { { 50, 30, 1 }, { 190, 62, 0.7 }, { 300, 22, 0.8 }, { 420, 52, 1.1 } }
local BILLOWS = { { -22, 0, 9 }, { -8, -5, 13 }, { 10, -3, 11 }, { 24, 1, 7 } }
Canvas.new(2 * WIDTH, 80, function(x, y)
  for _, cloud in ipairs(CLOUDS) do
    local across, down = (x - cloud[1]) / cloud[3], (y - cloud[2]) / cloud[3]
    for _, billow in ipairs(BILLOWS) do
      if down < 6 and (across - billow[1]) ^ 2 + (down - billow[2]) ^ 2 < billow[3] ^ 2 then
        return down > 2 + math.sin(across / 4) and 0xdcecfa or 0xffffff
      end
    end
  end
end):save("clouds")

-- From the back to the front.
local PEAKS =
  { { 40, 6 }, { 296, 6 }, { 176, 18 }, { -80, 18 }, { 118, 34 }, { 228, 44 }, { -28, 44 } }
Canvas.new(WIDTH, 200, function(x, y)
  local rough = swell(x, { { 13, 1.2, 0 }, { 29, 0.8, 2 } })
  local nearest
  for _, peak in ipairs(PEAKS) do
    nearest = y >= peak[2] + math.abs(x - peak[1]) * 0.85 + rough and peak or nearest
  end
  if not nearest then
    return nil
  end
  local is_shaded = x - nearest[1] > 3 * math.sin(y / 5) + (y - nearest[2]) / 6
  if y < 30 + 3 * rough then
    return is_shaded and 0xc8dcf2 or 0xf6faff
  end
  return y + (x + y) % 2 * 6 > 96 and 0xa2c6e2 or is_shaded and 0x86a8d4 or 0x9cbce0
end):save("mountains")

---@param seed number
---@param spacing integer between firs
local function forest(seed, spacing, light, dark)
  local waves = { { 1, 7, seed }, { 3, 3, 2 * seed } }
  return Canvas.new(WIDTH, 200, function(x, y)
    if y > 44 + swell(x, waves) then
      return y > 46 + swell(x, waves) and dark or light
    end
    for step = -1, 1 do
      local tree = math.floor(x / spacing) + step
      local chance = noise(tree % (WIDTH / spacing), seed)
      local trunk = (tree + chance) * spacing
      local down = y - (44 + swell(trunk, waves) - spacing * (1 + chance))
      if chance > 0.2 and math.abs(x - trunk) < down * 0.24 + down % 5 * 0.45 and down > 0 then
        return x < trunk and light or dark
      end
    end
  end)
end

forest(1, 8, 0x7cbcb0, 0x70b0aa):save("far_woods")
forest(4, 16, 0x549c84, 0x468a7c):save("near_woods")

---@param balls number[][] each has an x, a y and a radius; later ones are in front
---@return Color?
local function leaves(x, y, balls, berries)
  for index = #balls, 1, -1 do
    local ball = balls[index]
    local across, down = (x - ball[1]) / ball[3], (y - ball[2]) / ball[3]
    local rustle = noise(math.floor(x / 2), math.floor(y / 2))
    if across ^ 2 + down ^ 2 < 0.85 + rustle * 0.25 then
      local shade = across * 0.45 + down * 0.8 + rustle * 0.4
      local is_berry = berries and x % 4 < 2 and y % 4 < 2
      if is_berry and noise(math.floor(x / 4) + 7, math.floor(y / 4)) > 0.8 then
        return (x + y) % 4 == 2 and "R" or "r"
      end
      return shade < -0.25 and "l" or shade < 0.55 and "g" or "G"
    end
  end
end

local CROWN = { { 32, 17, 14 }, { 17, 28, 13 }, { 47, 28, 13 }, { 25, 39, 11 }, { 40, 38, 12 } }
Canvas.new(64, 80, function(x, y)
  local aside = x - 32 - 1.5 * math.sin(y / 9)
  local is_trunk = y > 40 and math.abs(aside) < 3 + math.max(y - 73, 0) * 0.5
  local bark = (aside > 1 or y < 54 or noise(x, math.floor(y / 3)) > 0.85) and "B" or "b"
  return leaves(x, y, CROWN, true) or is_trunk and bark or nil
end)
  :outlined("F")
  :save("tree")

Canvas.new(32, 16, function(x, y)
  return leaves(x, y, { { 16, 11, 9 }, { 8, 14, 6 }, { 24, 14, 6 } }, false)
end)
  :outlined("F")
  :save("bush")
