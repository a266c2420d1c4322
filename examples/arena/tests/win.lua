-- Watches a recorded play-through, from the title to the victory. It presses nothing itself:
--
--   rowan run --headless --input tests/win.input --test tests/win.lua
--
-- Without `--headless`, you can watch too.

local bot = require("tests.helpers.bot")

local fallen = 0
events.on("foe_down", function()
  fallen = fallen + 1
end)

bot.wait_for("the match", function()
  return scene.current() == "main"
end)
fallen = 0

local hero, camera, flames = scene.find("Hero"), scene.find("Camera"), scene.find("Hud/Flames")
for beacons = 1, 3 do
  bot.wait_for("beacon " .. beacons, function()
    return bot.match().beacons == beacons
  end)
  assert(math.abs(camera.pos.x - hero.pos.x) < 2, "the camera keeps up")
  assert(math.abs(hero.pos.y - terrain.height(hero.pos.x, hero.pos.z)) < 0.2, "on the ground")
end

assert(bot.wait_for_ending() == "Victory!")
assert(fallen == 40 and not scene.find("foe"), "every foe of the three waves has fallen")
for _, beacon in ipairs(find_tagged("beacon")) do
  assert(beacon:get_node("Fire").active and not beacon:get_node("Call").active)
end
assert(flames:children()[3]:get("widget").frame == 2, "the HUD shows the third flame")
assert(save.read("best").seconds == bot.match().seconds)
