-- The tileset. It gives the number that each tile has in a map, by the tile's name.

local Canvas = require("canvas")
local files = require("files")

local SIDE, COLUMNS = 16, 8
local noise = Canvas.noise

local pictures, descriptions, numbers = {}, {}, {}

---@param name string
---@param picture Canvas
---@param description string? in Tiled's XML
local function add(name, picture, description)
  pictures[#pictures + 1], numbers[name] = picture, #pictures + 1
  if description then
    table.insert(descriptions, (' <tile id="%d">%s</tile>\n'):format(#pictures - 1, description))
  end
end

local function tile(shade)
  return Canvas.new(SIDE, SIDE, shade)
end

---@param text string
---@return Canvas
local function standing(text)
  local picture = Canvas.of(text)
  return tile():stamp(picture, math.floor((SIDE - picture.width) / 2), SIDE - picture.height)
end

local function box(height)
  return ('<objectgroup><object x="0" y="0" width="16" height="%d"/></objectgroup>'):format(height)
end

local function polygon(points)
  local format = '<objectgroup><object x="0" y="0"><polygon points="%s"/></object></objectgroup>'
  return format:format(points)
end

local function flag(name)
  return ('<properties><property name="%s" type="bool" value="true"/></properties>'):format(name)
end

---@param depth number below the surface
---@param variant integer
---@return Color?
local function soil(x, y, depth, variant)
  local turf = 4 + math.floor(1.2 * math.sin(x * math.pi / 4) + noise(x, 3))
  if depth < turf then
    return depth >= 0 and (depth < 1 and "l" or depth < turf - 1 and "g" or "G") or nil
  elseif depth < turf + 1.5 then
    return "B"
  end
  local function is_pebble(row)
    return row % 4 < 2 and noise(math.floor(x / 3) + 9 * variant, math.floor(row / 4)) > 0.93
  end
  if is_pebble(y) then
    return "t"
  end
  return (is_pebble(y - 1) or noise(x + 50 * variant, y) > 0.98) and "B" or "b"
end

for variant = 1, 2 do
  for sides = 0, 7 do
    local is_top, is_left, is_right = sides % 2 == 1, sides % 4 >= 2, sides >= 4
    local picture = tile(function(x, y)
      local inset = math.min(is_left and x or SIDE, is_right and SIDE - 1 - x or SIDE)
      if is_top and inset + y < 1 then
        return nil
      elseif inset < 2 and not (is_top and y < 5) then
        return inset == 0 and "D" or "B"
      end
      return soil(x, y, is_top and y or SIDE, variant)
    end)
    add("ground" .. sides .. "-" .. variant, picture, box(SIDE))
  end
end

local slope = tile(function(x, y)
  return soil(x, y, (x + y - 15) * 0.8, 3)
end)
local under_slope = tile(function(x, y)
  return soil(x, y, (x + y + 1) * 0.8, 4)
end)
add("/", slope, polygon("0,16 16,0 16,16"))
add("\\", slope:mirrored(), polygon("0,0 16,16 0,16"))
add("under/", under_slope, box(SIDE))
add("under\\", under_slope:mirrored(), box(SIDE))

local plank = Canvas.of([[
  tttttttttttttttD
  tbttttttbbtttbtD
  bbbbbbbbbbbbbbbD
  BBBBBBBBBBBBBBBD
  DDDDDDDDDDDDDDDD]])
local plank_end = tile():stamp(plank, 0, 0):stamp(Canvas.of("DbBD DbBD .DD."), 2, 5)
add("plank_left", plank_end, flag("one_way") .. box(5))
add("plank", tile():stamp(plank, 0, 0), flag("one_way") .. box(5))
add("plank_right", plank_end:mirrored(), flag("one_way") .. box(5))
Canvas.sheet({ pictures[#pictures - 2], pictures[#pictures - 1], pictures[#pictures] }):save("raft")

local spikes = tile(function(x, y)
  local aside = x % 8 - 3.5
  return math.abs(aside) < (y - 6.5) * 0.4 and (aside < 0 and "s" or "S") or nil
end)
add("spikes", spikes:outlined(), flag("hurts"))

local function block(light, plain, dark)
  return tile(function(x, y)
    local near, far = math.min(x, y), SIDE - 1 - math.max(x, y)
    if math.min(near, far) == 0 then
      return (x % 15 ~= 0 or y % 15 ~= 0) and "k" or nil
    end
    return near == 1 and light or far == 1 and dark or plain
  end)
end

local star = Canvas.of("...ww... ...ww... wwwwwwww .wwwwww. ..wwww.. .wwwwww. .ww..ww.")
local turns_into = '<properties><property name="spent" type="int" value="%d"/></properties>'
add("spent", block("t", "b", "B"), box(SIDE))
add("bonus", block("y", "Y", "O"):stamp(star, 4, 4), turns_into:format(numbers.spent) .. box(SIDE))

local WAVES, frames = 4, {}
for frame = 1, WAVES do
  frames[frame] = ('<frame tileid="%d" duration="160"/>'):format(#pictures + frame - 1)
end
for frame = 1, WAVES do
  local wave = tile(function(x, y)
    local depth = y - 4 - 1.4 * math.sin((x / SIDE + frame / WAVES) * 2 * math.pi)
    return depth >= 0 and (depth < 1.5 and "c" or depth < 7 + (x + y) % 2 * 2 and "a" or "A") or nil
  end)
  add(
    "wave" .. frame,
    wave,
    frame == 1 and "<animation>" .. table.concat(frames) .. "</animation>" or nil
  )
end
local water = tile(function(x, y)
  return y % 8 == 3 and (x + y) % SIDE < 4 and "a" or "A"
end)
add("water", water, flag("drowns"))

add("tuft", standing("..l.....l. l.g..l..g. g.g..g.lg. .gg.lg.gG. .GgGgGgG.."))
add("daisy", standing(".w....... wyw...... .w....y.. .g...yOy. .gg...y.. gg....g.. .G...gG.."))
add("mushroom", standing("..rrrr.. .rwrrrr. rrrrrwrr RRRRRRRR ...ww... ...wt..."))
add("stone", standing("...sss... .ssssSS.. ssssSSSS. sSSSSSSSS"))
add(
  "fence",
  tile(function(x, y)
    if x % 8 >= 2 and x % 8 <= 4 and y >= 5 + math.abs(x % 8 - 3) then
      return x % 8 == 4 and "b" or "t"
    end
    return (y == 8 or y == 12) and "b" or (y == 9 or y == 13) and "B" or nil
  end)
)

local sheet = Canvas.sheet(pictures, COLUMNS)
sheet:save("tiles")
files.write(
  "maps/tiles.tsx",
  ([[
<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="%d" columns="%d">
 <image source="../art/tiles.png" width="%d" height="%d"/>
%s</tileset>
]]):format(
    sheet.height / SIDE * COLUMNS,
    COLUMNS,
    sheet.width,
    sheet.height,
    table.concat(descriptions)
  )
)

return numbers
