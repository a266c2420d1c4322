-- An hour of play, round and round: the title, a fight, a defeat, a match that is given up.
-- run.sh runs it, and reads the game's memory whenever it prints a line.

local bot = require("tests.helpers.bot")

local HOUR = 60 * 60 * 60

local wins = 0

local function play_round()
  bot.tap("enter")
  bot.run_laps(function()
    return bot.match().outcome ~= "open"
  end)
  wins = wins + (bot.wait_for_ending() == "Victory!" and 1 or 0)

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
  print(time.frame, wins, math.floor(collectgarbage("count")))
  wait(10)
until time.frame > HOUR
assert(wins > 0, "the bot has never won")
