-- A bitmap font of carved capitals, in BMFont's text form. Small letters share their pictures.

local files = require("files")
local maths = require("maths")
local png = require("png")

-- Each word is a stroke, through points of two digits: x, and y from 0 at the top to 8.
local STROKES = [[
A 083068 1656
B 08004052534404 4465674808
C 61502002062858 5867
D 00406266480800
E 50000858 0444
F 500008 0444
G 61502002062858676535
H 0008 6068 0464
I 0008
J 4046281807
K 0008 5005 2458
L 000858
M 0800457078
N 08006860
O 204062664828060220
P 08005061645505
Q 204062664828060220 4678
R 08005061634505 3568
S 615010010314546567581807
T 0060 3038
U 000628486660
V 003860
W 0028426880
X 0068 6008
Y 003560 3538
Z 00600868
0 104051574818070110
1 012028
2 01104051530858
3 01104051534424 445557481807
4 48400656
5 500003435457481807
6 40200207184857554404
7 005028
8 14030110405153441405071848575544
9 18385651401001031454
. 0808
, 1809
: 0303 0707
! 0005 0808
- 0535
/ 0840
]]

-- In pixels: a step of the grid, half a stroke's width, and the cell of a letter.
local UNIT, WEIGHT, MARGIN, WIDTH, HEIGHT, COLUMNS = 8, 7, 10, 88, 96, 11

local glyphs, lines =
  {}, { "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=34 page=0" }

for character, strokes in STROKES:gmatch("(%S) ([^\n]+)") do
  local segments, widest = {}, 0
  for stroke in strokes:gmatch("%d+") do
    for at = 1, #stroke - 2, 2 do
      local ax, ay, bx, by = stroke:match("(.)(.)(.)(.)", at)
      table.insert(segments, { ax * UNIT, ay * UNIT, bx * UNIT, by * UNIT })
      widest = math.max(widest, ax * UNIT, bx * UNIT)
    end
  end
  local x, y = #glyphs % COLUMNS * WIDTH, math.floor(#glyphs / COLUMNS) * HEIGHT
  local format = "char id=%d x=%d y=%d width=%d height=%d xoffset=2 yoffset=10 xadvance=%d page=0"
  local spellings = character:find("%u") and character .. character:lower() or character
  for _, code in ipairs({ spellings:byte(1, -1) }) do
    table.insert(lines, format:format(code, x, y, widest + 2 * MARGIN, HEIGHT, widest + 25))
  end
  table.insert(glyphs, segments)
end

png.write("art/font.png", COLUMNS * WIDTH, 4 * HEIGHT, function(x, y)
  local least = math.huge
  for _, segment in
    ipairs(glyphs[math.floor(y / HEIGHT) * COLUMNS + math.floor(x / WIDTH) + 1] or {})
  do
    least = math.min(least, maths.to_line(x % WIDTH - MARGIN, y % HEIGHT - MARGIN, unpack(segment)))
  end
  return 0xffffff, maths.step(WEIGHT + 0.8, WEIGHT - 0.8, least)
end)

local HEADER = [[
info face="Carved" size=104
common lineHeight=104 base=88 scaleW=%d scaleH=%d pages=1
page id=0 file="font.png"
chars count=%d
]]
files.write(
  "art/font.fnt",
  HEADER:format(COLUMNS * WIDTH, 4 * HEIGHT, #lines) .. table.concat(lines, "\n") .. "\n"
)
