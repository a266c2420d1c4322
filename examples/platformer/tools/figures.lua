-- The sheets of whatever moves, and the pictures of the UI.

local Canvas = require("canvas")

local FOX = Canvas.of([[
  .O....O...
  .Oo..oO...
  .oooooo...
  oooooooo..
  ooookook..
  ooookook..
  Oowwwwwwwk
  .Owwwwww..
  .rrrrrr...
  .Roowwo...
  .Ooowwo...]])
local TAIL = Canvas.of("ww.. wwo. ooo. Oooo .OOO")

---@param bob integer how far the body sinks
---@param wag integer how far the tail does
---@param legs string
local function fox(bob, wag, legs)
  local frame = Canvas.new(16, 16):stamp(Canvas.of(legs), 4, 12)
  return frame:stamp(TAIL, 1, 7 + wag):stamp(FOX, 4, 1 + bob):outlined()
end

local STANDING = "..OOOOO... ..O...O... ..DD..DD.."
Canvas.sheet({
  fox(0, 0, STANDING),
  fox(1, 1, STANDING),
  fox(0, 0, "..OOOOOO.. DOO....OD. ........D."),
  fox(1, 1, "..OOOOO... .DO..O.... .....DD..."),
  fox(0, 1, "..OOOOO... ...OO.OD.. ...DD....."),
  fox(0, -1, "..OOOOOO.. .OO....OD. DD........"),
  fox(0, 2, "..OOOOOOD. ..O....... .DD......."),
  fox(0, -3, ".OOOOOOO.. DD.....OD. .........."),
}):save("fox")

---@param width number half of it
---@param height number
local function slime(width, height)
  local frame = Canvas.new(16, 16, function(x, y)
    local across, up = (x - 7.5) / width, (14.5 - y) / height
    if y < 15 and across ^ 2 + up ^ 2.6 < 1 then
      return (across + 0.4) ^ 2 + (up - 0.72) ^ 2 < 0.03 and "w" or up < 0.25 and "V" or "v"
    end
  end)
  local eyes = Canvas.of(height > 5 and "ww.ww wk.wk" or "kk.kk")
  return frame:stamp(eyes, 7, 14 - math.floor(height / 2)):outlined()
end

Canvas.sheet({ slime(6, 10), slime(6.5, 9), slime(7, 8), slime(6.5, 9), slime(7, 4) }):save("slime")
slime(6, 10):save("slime_icon")

local coins = {}
for index, width in ipairs({ 5, 4, 2.6, 1, 2.6, 4 }) do
  local coin = Canvas.new(12, 12, function(x, y)
    local across, down = (x - 5.5) / width, (y - 5.5) / 5
    local reach = across ^ 2 + down ^ 2
    if reach > 0.55 then
      return reach < 1 and (across + down < -0.5 and "w" or across + down > 0.3 and "Y" or "y")
        or nil
    end
    return math.abs(across) < 0.25 and math.abs(down) < 0.5 and "Y" or "y"
  end)
  coins[index] = coin:outlined("B")
end
Canvas.sheet(coins):save("coin")
coins[1]:save("coin_icon")

local flags = {}
for index = 0, 7 do
  local light, dark = index < 4 and "s" or "r", index < 4 and "S" or "R"
  local flag = Canvas.new(32, 32, function(x, y)
    local along = x - 17
    local ripple = math.sin(along / 2.2 - index * math.pi / 2)
    if x == 15 or x == 16 then
      return y > 0 and (y < 3 and "y" or x == 15 and "t" or "b") or nil
    elseif along >= 0 and math.abs(y - 8.5 - ripple * along / 8) < 5 - along / 3 and x < 31 then
      return ripple > 0.4 and dark or light
    end
  end)
  flags[index + 1] = flag:outlined()
end
Canvas.sheet(flags, 4):save("flag")
flags[1]:save("flag_icon")

local puffs = {}
for index = 1, 5 do
  puffs[index] = Canvas.new(16, 16, function(x, y)
    for spoke = 1, 6 do
      local angle, reach = spoke * math.pi / 3 + 0.5, 1.5 + index
      local apart = (x - 7.5 - reach * math.cos(angle)) ^ 2
        + (y - 7.5 - reach * math.sin(angle)) ^ 2
      if apart < (2.9 - index * 0.42) ^ 2 then
        return "w"
      end
    end
  end)
end
Canvas.sheet(puffs):save("puff")

local HEART = ".rrr.rrr. rwwrrrrrr rwrrrrrrR rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rrR... ....R...."
local function heart(text)
  return Canvas.new(11, 10):stamp(Canvas.of(text), 1, 1):outlined()
end
Canvas.sheet({ heart(HEART), heart((HEART:gsub("%a", "D"))) }):save("heart")

Canvas.of(".kkkkk. ktttttk ktbbbBk ktbbbBk ktbbbBk kBBBBBk .kkkkk."):save("button")
Canvas.of([[
  .kkkkkkk.
  ktttttttk
  ktkkkkkbk
  ktkDDDkbk
  ktkDDDkbk
  ktkDDDkbk
  ktkkkkkbk
  kbbbbbbbk
  .kkkkkkk.]]):save("panel")
