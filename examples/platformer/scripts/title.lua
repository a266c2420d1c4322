local score = require("score")

local started = time.now

function on_ready()
  local best = save.read("best")
  scene.find("Best"):get("widget").text = best and "Best: " .. score.describe(best) or ""
  tilemap.set_visible(scene.find("Level"), "Things", false)
end

function on_update()
  scene.find("Camera").pos = vec3(40 - 20 * math.cos((time.now - started) / 12), -12.5, 10)
end

function play()
  audio.play("sounds/click.wav")
  scene.load("meadow")
end

function quit()
  scene.quit(0)
end
