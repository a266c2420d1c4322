-- An autoload: it plays what the server shows, and on the server grants what players ask.

events.on("net.show", function(message)
  -- Any client can send any message.
  if message.from == 0 then
    local name, at = message.data.name, message.data.at
    vfx.play(name, at)
    audio.play("sounds/" .. name:lower() .. ".ogg", at, { min_distance = 16 })
  end
end)

if not net.is_server() then
  return
end

events.on("net.play", function()
  scene.load("main")
end)

events.on("net.leave", function()
  scene.load("title")
end)

events.on("net.pause", function()
  scene.paused = scene.current() == "main"
end)

events.on("net.resume", function()
  scene.paused = false
end)
