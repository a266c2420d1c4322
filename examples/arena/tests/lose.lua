-- Shoots one slime with the mouse, pauses, and then stands still until the rest have won:
--
--   rowan run --headless --test tests/lose.lua

local bot = require("tests.helpers.bot")

---@param path string
local function click(path)
  local rect = scene.widget_rect(scene.find(path))
  input.point_at(scene.ui_to_screen(vec2(rect.x + 10, rect.y + 10)))
  bot.tap("mouse_left")
end

click("Menu/Play")
local hero, match = scene.find("Hero"), bot.match()
bot.walk_to(0, 8.5)
assert(match.beacons == 1 and match.foes == 8, "the beacon's trigger starts a wave")

wait(2)
local slime = scene.find("Slime")
bot.hold("mouse_left", true)
while slime:is_valid() do
  input.point_at(scene.world_to_screen(slime.pos + vec3(0, 1, 0)))
  wait()
end
bot.hold("mouse_left", false)
assert(match.foes == 7 and hero:get("health").current == 5, "arrows fly at the pointer")

bot.tap("escape")
slime = scene.find("Slime")
local held_at = slime.pos
wait(0.5)
assert(slime.pos == held_at, "a pause holds the foes")
click("Menus/Pause/First")
wait(0.1)
assert(slime.pos ~= held_at, "and they go on after it")

assert(bot.wait_for_ending() == "Defeat")
assert(not hero.active and not save.read("best"))
assert(scene.find("Hud/Hearts/Heart"):get("widget").frame == 1, "even the first heart is empty")

bot.tap("enter")
assert(not hero:is_valid() and not scene.find("foe"), "the match starts again")
assert(scene.find("Hero"):get("health").current == 5 and bot.match().beacons == 0)
