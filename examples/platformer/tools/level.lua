-- The level. Places are cells: columns from the left, and rows from the top.

local Canvas = require("canvas")
local files = require("files")
local numbers = require("tiles")

local COLUMNS, ROWS, SIDE, WATER_ROW = 128, 20, 16, 17
local TREE, BUSH, COIN, SLIME, FLAG, RAFT = 101, 102, 103, 104, 105, 106

-- Each stretch of land has its first and last column, and the row of its surface.
local LAND = {
  { 0, 18, 16 },
  { 19, 19, 15 },
  { 20, 27, 14 },
  { 28, 28, 15 },
  { 29, 34, 16 },
  { 39, 50, 16 },
  { 51, 60, 9 },
  { 61, 66, 12 },
  { 79, 92, 12 },
  { 96, 97, 14 },
  { 101, 102, 13 },
  { 106, 112, 15 },
  { 113, 113, 14 },
  { 114, 127, 13 },
}
local SLOPES = { [18] = "/", [19] = "/", [28] = "\\", [29] = "\\", [112] = "/", [113] = "/" }
local PLANKS = { { 46, 49, 13 }, { 47, 50, 10 }, { 55, 57, 6 }, { 84, 87, 9 } }
local SPIKES = { 42, 43, 108 }
local BONUSES = { { 12, 12 }, { 14, 12 }, { 90, 8 } }
local COINS = {
  { 7, 15 },
  { 8, 15 },
  { 9, 15 },
  { 21, 13 },
  { 23, 11 },
  { 25, 13 },
  { 35, 13 },
  { 36.5, 12 },
  { 38, 13 },
  { 42.5, 12 },
  { 48, 12 },
  { 48, 9 },
  { 55, 5 },
  { 56, 5 },
  { 57, 5 },
  { 63, 11 },
  { 70, 11 },
  { 72.5, 11 },
  { 75, 11 },
  { 85, 8 },
  { 86, 8 },
  { 96.5, 13 },
  { 101.5, 12 },
  { 116, 12 },
  { 117, 12 },
  { 118, 12 },
}

local surface, ground, water, plants = {}, {}, {}, {}
for _, land in ipairs(LAND) do
  for column = land[1], land[2] do
    surface[column] = land[3]
  end
end

local function put(layer, column, row, name)
  layer[row * COLUMNS + column + 1] = assert(numbers[name], name)
end

local function is_open(column, row)
  local is_on_map = column >= 0 and column < COLUMNS
  return is_on_map and row < (surface[column] or ROWS) - (SLOPES[column] and 1 or 0)
end

local function raise_land(column, top)
  for row = top, ROWS - 1 do
    local sides = (row == top and 1 or 0)
      + (is_open(column - 1, row) and 2 or 0)
      + (is_open(column + 1, row) and 4 or 0)
    put(
      ground,
      column,
      row,
      "ground" .. sides .. (Canvas.noise(column, row) < 0.5 and "-1" or "-2")
    )
  end
  local plant = ({ "tuft", "daisy", "tuft", "mushroom", "tuft", "stone" })[math.floor(
    Canvas.noise(column, 1) * 12
  )]
  if SLOPES[column] then
    put(ground, column, top - 1, SLOPES[column])
    put(ground, column, top, "under" .. SLOPES[column])
  elseif plant then
    put(plants, column, top - 1, plant)
  end
end

for column = 0, COLUMNS - 1 do
  if surface[column] then
    raise_land(column, surface[column])
  end
  for row = WATER_ROW, surface[column] and 0 or ROWS - 1 do
    put(water, column, row, row == WATER_ROW and "wave1" or "water")
  end
end
for _, plank in ipairs(PLANKS) do
  for column = plank[1], plank[2] do
    local side = column == plank[1] and "_left" or column == plank[2] and "_right" or ""
    put(ground, column, plank[3], "plank" .. side)
  end
end
for _, column in ipairs(SPIKES) do
  put(ground, column, surface[column] - 1, "spikes")
end
for _, bonus in ipairs(BONUSES) do
  put(ground, bonus[1], bonus[2], "bonus")
end
for _, column in ipairs({ 0, 1, 31, 32, 33, 124, 125, 126, 127 }) do
  put(plants, column, surface[column] - 1, "fence")
end

local parts, last_id = {}, 0

local function write(format, ...)
  parts[#parts + 1] = format:format(...) .. "\n"
end

local function next_id()
  last_id = last_id + 1
  return last_id
end

---@return string
local function property(name, kind, value)
  local format = '<properties><property name="%s" type="%s" value="%s"/></properties>'
  return format:format(name, kind, value)
end

local function write_cells(name, layer, properties)
  local rows = {}
  for row = 0, ROWS - 1 do
    local cells = {}
    for column = 1, COLUMNS do
      cells[column] = layer[row * COLUMNS + column] or 0
    end
    rows[row + 1] = table.concat(cells, ",")
  end
  write(
    ' <layer id="%d" name="%s" width="%d" height="%d">%s',
    next_id(),
    name,
    COLUMNS,
    ROWS,
    properties or ""
  )
  write('  <data encoding="csv">\n%s\n</data>\n </layer>', table.concat(rows, ",\n"))
end

local function write_backdrop(name, top, across, down)
  local format =
    ' <imagelayer id="%d" name="%s" offsety="%d" parallaxx="%s" parallaxy="%s" repeatx="1">'
  write(format, next_id(), name, top, across, down)
  write('  <image source="../art/%s.png"/>\n </imagelayer>', name)
end

---Stands a tile on the bottom of a cell.
local function write_thing(tile, column, row, width, height, more)
  local format = '  <object id="%d" gid="%d" x="%s" y="%s" width="%d" height="%d"%s'
  write(
    format,
    next_id(),
    tile,
    (column + 0.5) * SIDE,
    (row + 1) * SIDE,
    width,
    height,
    more or "/>"
  )
end

local function write_on_land(tile, columns, width, height, more)
  for _, column in ipairs(columns) do
    write_thing(tile, column, surface[column] - 1, width, height, more)
  end
end

local function write_point(kind, column, row, properties)
  local format = '  <object id="%d" type="%s" x="%s" y="%s">%s<point/></object>'
  write(format, next_id(), kind, (column + 0.5) * SIDE, (row + 0.5) * SIDE, properties or "")
end

write_backdrop("sky", 40, 0, 0)
write_backdrop("clouds", 50, 0.08, 0.05)
write_backdrop("mountains", 104, 0.15, 0.1)
write_backdrop("far_woods", 156, 0.3, 0.25)
write_backdrop("near_woods", 196, 0.5, 0.5)

write(' <objectgroup id="%d" name="Trees">', next_id())
write_on_land(TREE, { 5, 26, 59, 82, 119, 125 }, 64, 80)
write_on_land(BUSH, { 10, 16, 22, 45, 52, 64, 88, 110, 116 }, 32, 16)
write(" </objectgroup>")
write_cells("Plants", plants)
write_cells("Ground", ground)
write_cells("Water", water, property("order", "int", 10))

write(' <objectgroup id="%d" name="Bounds">%s', next_id(), property("collision", "bool", "true"))
for _, column in ipairs({ -1, COLUMNS }) do
  write('  <object id="%d" x="%d" y="-160" width="16" height="480"/>', next_id(), column * SIDE)
end
write(" </objectgroup>")

write(' <objectgroup id="%d" name="Things">', next_id())
write_point("Fox", 3, 15)
write_point("Hint", 6, 9, property("text", "string", "Arrows to run, space to jump"))
write_point("Hint", 43, 9, property("text", "string", "Jump up through planks"))
for _, coin in ipairs(COINS) do
  write_thing(COIN, coin[1], coin[2] - 0.125, 12, 12)
end
write_on_land(SLIME, { 24, 57, 88 }, 16, 16)
write_on_land(FLAG, { 53, 80 }, 32, 32)
write_on_land(FLAG, { 122 }, 32, 32, ">" .. property("is_goal", "bool", "true") .. "</object>")
write_thing(RAFT, 68, 12, 48, 16, ">" .. property("reach", "float", 9) .. "</object>")
write(" </objectgroup>")

-- The game spawns the prefab that a thing's type names. Its picture is for the editor.
files.write(
  "maps/meadow.tmx",
  ([[
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d"
     tilewidth="16" tileheight="16" parallaxoriginy="160" nextlayerid="%d" nextobjectid="%d">
 <tileset firstgid="1" source="tiles.tsx"/>
 <tileset firstgid="101" name="things" tilewidth="64" tileheight="80" objectalignment="bottom">
  <tile id="0"><image source="../art/tree.png"/></tile>
  <tile id="1"><image source="../art/bush.png"/></tile>
  <tile id="2" type="Coin"><image source="../art/coin_icon.png"/></tile>
  <tile id="3" type="Slime"><image source="../art/slime_icon.png"/></tile>
  <tile id="4" type="Flag"><image source="../art/flag_icon.png"/></tile>
  <tile id="5" type="Raft"><image source="../art/raft.png"/></tile>
 </tileset>
%s</map>
]]):format(COLUMNS, ROWS, last_id + 1, last_id + 1, table.concat(parts))
)
