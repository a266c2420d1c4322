-- The menu, over a sentry who holds off slimes for ever.

local arena = require("arena")

local sentry, camera, started = scene.find("Sentry"), scene.find("Camera"), time.now

local function label_music()
  local is_on = audio.volume("music") > 0
  scene.find("Menu/Music"):get("widget").text = is_on and "Music: on" or "Music: off"
end

---@param out number metres from the sentry
local function send_foe(prefab, degrees, out)
  local way = quat.from_euler(0, math.rad(degrees), 0)
  local at = sentry.pos + way * vec3(0, 1, out)
  net.spawn(prefab, { pos = at, rot = way }, { params = { speed = 1.6 } })
end

function on_ready(reloaded)
  local best = save.read("best")
  scene.find("Best"):get("widget").text = best and "Best time: " .. arena.clock(best.seconds) or ""
  label_music()
  if net.is_server() and not reloaded then
    send_foe("Slime", 86, 9.38)
    send_foe("Slime", 152, 11)
    send_foe("Bat", 112, 11)
    send_foe("Golem", 143, 14)
  end
end

function on_fixed_update()
  if not net.is_server() then
    return
  end
  local foe, gap = arena.nearest("foe", sentry)
  if gap < 7 then
    sentry:call("shoot", foe.pos - sentry.pos)
  end
  if #find_tagged("foe") < 3 then
    send_foe(math.random(3) == 1 and "Bat" or "Slime", math.random(70, 160), 16)
  end
  sentry:call("heal", 1)
end

function on_update()
  local sway = math.sin((time.now - started) / 9)
  camera.pos = vec3(-1 + 2 * sway, 4.6, 16)
  camera:look_at(vec3(-1.2, 2.2, -3))
end

function play()
  arena.ask("play")
end

function toggle_music()
  audio.play("sounds/click.ogg")
  audio.set_volume("music", 1 - audio.volume("music"))
  label_music()
end

function quit()
  scene.quit(0)
end
