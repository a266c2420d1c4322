-- The scene's own script: waves of drones, the score and starting again.

defaults = { first_wave = 5 }

local wave, drones_left, score = 0, 0, 0

local function send_wave()
  wave = wave + 1
  drones_left = params.first_wave + 2 * (wave - 1)
  print("Wave " .. wave)
  local gates = find_tagged("gate")
  for number = 1, drones_left do
    local gate = gates[number % #gates + 1]
    scene.spawn("Drone", gate, { params = { speed = 1.8 + 0.2 * wave + math.random() } })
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

events.on("player_down", function()
  if game.state.is_playing and score > game.state.best then
    game.state.best = score
    save.write("best", { score = score })
  end
  print(string.format("Game over: %d drones down. The best is %d.", score, game.state.best))
  timer.after(2, function()
    scene.load("main")
  end)
end)
