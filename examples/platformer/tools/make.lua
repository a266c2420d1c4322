-- Draws the game's art, lays out its level and composes its sounds. In the game's folder:
--
--   luajit tools/make.lua
--
-- It needs oggenc, from vorbis-tools. The level is an ordinary Tiled map, which this overwrites.

package.path = "tools/?.lua"

for _, part in ipairs({ "tiles", "figures", "scenery", "font", "level", "sounds" }) do
  require(part)
end
