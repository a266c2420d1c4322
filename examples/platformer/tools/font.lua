-- A bitmap font of capitals, in BMFont's text form. Small letters share their pictures.

local Canvas = require("canvas")
local files = require("files")

local GLYPHS = [[
A .##. #..# #..# #### #..# #..#
B ###. #..# ###. #..# #..# ###.
C .### #... #... #... #... .###
D ###. #..# #..# #..# #..# ###.
E #### #... ###. #... #... ####
F #### #... ###. #... #... #...
G .### #... #... #.## #..# .###
H #..# #..# #### #..# #..# #..#
I ### .#. .#. .#. .#. ###
J ...# ...# ...# ...# #..# .##.
K #..# #.#. ##.. #.#. #..# #..#
L #... #... #... #... #... ####
M #...# ##.## #.#.# #...# #...# #...#
N #..# ##.# #.## #..# #..# #..#
O .##. #..# #..# #..# #..# .##.
P ###. #..# #..# ###. #... #...
Q .##. #..# #..# #..# #.#. .#.#
R ###. #..# #..# ###. #..# #..#
S .### #... .##. ...# ...# ###.
T ##### ..#.. ..#.. ..#.. ..#.. ..#..
U #..# #..# #..# #..# #..# .##.
V #...# #...# #...# .#.#. .#.#. ..#..
W #...# #...# #...# #.#.# ##.## #...#
X #...# .#.#. ..#.. ..#.. .#.#. #...#
Y #...# #...# .#.#. ..#.. ..#.. ..#..
Z #### ...# ..#. .#.. #... ####
0 .##. #..# #.## ##.# #..# .##.
1 ..#. .##. ..#. ..#. ..#. .###
2 ###. ...# ...# .##. #... ####
3 ###. ...# .##. ...# ...# ###.
4 #..# #..# #..# #### ...# ...#
5 #### #... ###. ...# ...# ###.
6 .##. #... ###. #..# #..# .##.
7 #### ...# ..#. ..#. .#.. .#..
8 .##. #..# .##. #..# #..# .##.
9 .##. #..# #..# .### ...# .##.
. . . . . . #
, .. .. .. .. .. .# #.
: . # . . # .
! # # # # . #
' # #
/ ..# ..# .#. .#. #.. #..
- ... ... ... ###
]]

local page, lines, left = Canvas.new(256, 8), {}, 0

local function describe(code, width, advance)
  local format = "char id=%d x=%d y=0 width=%d height=7 xoffset=0 yoffset=1 xadvance=%d page=0\n"
  lines[#lines + 1] = format:format(code, left, width, advance)
end

describe(32, 0, 3)
for character, rows in GLYPHS:gmatch("(%S) ([^\n]+)") do
  local picture = Canvas.of((rows:gsub("#", "w")))
  for index in pairs(picture.pixels) do
    picture.pixels[index] = 0xffffff
  end
  page:stamp(picture, left, 0)
  describe(character:byte(), picture.width, picture.width + 1)
  if character:find("%u") then
    describe(character:lower():byte(), picture.width, picture.width + 1)
  end
  left = left + picture.width + 1
end

page:save("font")
files.write(
  "art/font.fnt",
  ([[
info face="Capitals" size=8
common lineHeight=9 base=7 scaleW=256 scaleH=8 pages=1
page id=0 file="font.png"
chars count=%d
%s]]):format(#lines, table.concat(lines))
)
