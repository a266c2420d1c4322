-- The keys that work while the game is paused too.

function on_ready()
  if time.frame == 0 then
    print("WASD or the arrows move, Space shoots, P pauses, R restarts and Escape quits.")
    print("The game plays itself until you do.")
  end
end

function on_update()
  if input.pressed("Pause") then
    scene.paused = not scene.paused
  elseif input.pressed("Restart") then
    scene.load("main")
  elseif input.pressed("Quit") then
    scene.quit()
  end
end
