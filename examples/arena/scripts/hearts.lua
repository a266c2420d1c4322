local arena = require("arena")

local function show()
  for _, heart in ipairs(self:children()) do
    heart:destroy()
  end
  local player = arena.my_player()
  for number = 1, player and player:get("health").current or 0 do
    scene.spawn("Heart", vec3((number - 1) * 0.1, 0, 0), { parent = self })
  end
end

on_ready = show
arena.on_announcement("hurt", show)
arena.on_announcement("seated", show)
