-- The keys that work while the game is paused too. Any player may ask the server for these.

function on_ready()
  if time.frame == 0 then
    print("WASD or the arrows move, Space shoots, P pauses, R restarts and Escape quits.")
    print("The game plays itself until you do.")
  end
end

function on_update()
  if input.pressed("Pause") then
    net.send("pause", nil, 0)
  elseif input.pressed("Restart") then
    net.send("restart", nil, 0)
  elseif input.pressed("Quit") then
    scene.quit()
  end
end

events.on("net.pause", function()
  scene.paused = not scene.paused
end)

events.on("net.restart", function()
  scene.load("main")
end)
