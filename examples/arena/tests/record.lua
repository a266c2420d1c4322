-- Has the bot win, and prints its keys. After a change to the rules:
--
--   rowan run --headless --test tests/record.lua > tests/win.input

local bot = require("tests.helpers.bot")

bot.note = print
wait(0.5)
bot.tap("enter")
-- It runs on long after the victory, so that the keys still win if a fight takes longer.
bot.run_laps(function()
  return time.now > 90
end)
assert(bot.match().outcome == "won", "the bot has not won")
