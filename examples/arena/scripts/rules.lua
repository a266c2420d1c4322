-- The scene's own script: waves of drones, the score and starting again.

local arena = require("arena")

defaults = { first_wave = 5 }

arena.on_announcement("news", print)

arena.on_announcement("burst", function(burst)
  for _ = 1, burst.sparks do
    scene.spawn("Spark", burst.at)
  end
end)

if not net.is_server() then
  return
end

local wave, drones_left, score, is_over = 0, 0, 0, false

local function send_wave()
  wave = wave + 1
  drones_left = params.first_wave + 2 * (wave - 1)
  arena.announce("news", "Wave " .. wave)
  local gates = find_tagged("gate")
  for number = 1, drones_left do
    local gate = gates[number % #gates + 1]
    net.spawn("Drone", gate, { params = { speed = 1.8 + 0.2 * wave + math.random() } })
    wait(0.35)
  end
end

function on_ready(reloaded)
  if reloaded then
    scene.load("main")
    return
  end
  game.state.score = 0
  game.state.best = game.state.best or (save.read("best") or {}).score or 0
  timer.after(0, send_wave)
end

events.on("drone_down", function()
  score, drones_left = score + 1, drones_left - 1
  game.state.score = score
  if drones_left == 0 then
    timer.after(1, send_wave)
  end
end)

local function end_game()
  if game.state.is_playing and score > game.state.best then
    game.state.best = score
    save.write("best", { score = score })
  end
  local text = "Game over: %d drones down. The best is %d."
  arena.announce("news", string.format(text, score, game.state.best))
  timer.after(2, function()
    scene.load("main")
  end)
end

function on_update()
  if not is_over and not arena.nearest("player", vec3(0)) then
    is_over = true
    end_game()
  end
end
