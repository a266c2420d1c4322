-- An hour of play, round and round: the title, a fight, a defeat, a match that is given up.
-- tests/soak.sh runs it, and reads the game's memory whenever it prints a line.

local bot = require("tests.bot")

local HOUR = 60 * 60 * 60

local function play_round()
  bot.tap("enter")
  bot.fight()
  assert(bot.wait_for_ending() == "Victory!")

  bot.tap("enter")
  bot.walk_to(0, 8.5)
  assert(bot.wait_for_ending() == "Defeat")

  bot.tap("enter")
  bot.walk_to(8.5, -3)
  bot.hold("space", true)
  wait(4)
  bot.hold("space", false)
  bot.tap("escape", "down", "down", "enter")
  assert(scene.current() == "title")
end

repeat
  play_round()
  print(time.frame, math.floor(collectgarbage("count")))
  wait(10)
until time.frame > HOUR
