-- Plays the game to its end. A test is a script, and sees the components that main.c defines.

local player = scene.find("Player")
assert(player:get("player").coins == 0 and not scene.find("Victory").active)

input.press("Right")
wait(2)
assert(player:get("player").coins == 2, "two coins lie on the way to the step")

input.press("Jump")
wait(1.5)
assert(player:get("player").coins == 3, "the third is on top of it")
assert(scene.find("Victory").active, "the last coin wins the game")

input.press("Restart")
wait(0.1)
assert(#find_tagged("coin") == 3, "the game starts again")
