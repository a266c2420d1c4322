-- Has the bot win, and prints its keys. After a change to the rules:
--
--   rowan run --headless --test tests/record.lua > tests/win.input

local bot = require("tests.bot")

bot.note = print
wait(0.5)
bot.tap("enter")
bot.fight()
assert(bot.match().outcome == "won", "the bot has lost")
