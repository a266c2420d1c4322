-- Shapes the island, and makes the models, the art and the sounds. In the game's folder:
--
--   luajit tools/make.lua
--
-- It needs zlib, and oggenc from vorbis-tools. It borrows the platformer's tools/files.lua.

package.path = "tools/?.lua;../platformer/tools/?.lua"

for _, part in ipairs({ "island", "props", "creatures", "icons", "letters", "music" }) do
  require(part)
end
