-- Loses a heart in each of the three ways, and starts again.

scene.load("meadow")
wait(0.1)
local fox, run = scene.find("Fox"), game.state.run
local start = fox.pos

fox:teleport(36.5, -14, 0)
wait(1)
assert(run.hearts == 2 and distance(fox, start) < 0.1, "water puts the fox back at its last flag")
assert(
  scene.find("Heart3"):get("widget").frame == 1 and scene.find("Heart2"):get("widget").frame == 0
)

wait(1)
fox:teleport(43, -15.5, 0)
wait(1)
assert(run.hearts == 1, "spikes hurt, but not again at once")

fox:teleport(22, -13.54, 0)
wait(8)
assert(run.hearts == 0 and scene.paused, "a slime walks into it")
assert(scene.find("Verdict"):get("widget").text == "Oh no!" and not save.read("best"))

input.press("pad_a")
wait(0.1)
assert(not scene.paused and not fox:is_valid() and game.state.run.hearts == 3)
