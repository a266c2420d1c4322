-- rowan run --headless --test tests/play.lua

local function player()
  return scene.find("Player")
end

local function hold(action, seconds)
  input.press(action)
  wait(seconds)
  input.release(action)
end

local start = player().pos
hold("Right", 0.5)
assert(math.abs(player().pos.x - start.x - 3.5) < 0.01, "half a second at 7 m/s")

hold("Pause", 0.1)
local drone = scene.find("Drone")
local held = drone.pos
wait(0.5)
assert(drone.pos == held, "a pause holds the drones")
hold("Pause", 0.1)
assert(drone.pos ~= held, "and they go on after it")

hold("Shoot", 6)
assert(game.state.score >= 5, "the first wave is shot down")
assert(player():get("health").current == 4, "before it does any harm")

local first = player()
while first:is_valid() do
  wait(0.5)
end
assert(player():get("health").current == 4, "a player who stands still falls, and starts again")
assert(save.read("best").score >= 5, "with the best score saved")
