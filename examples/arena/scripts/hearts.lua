defaults = { player = { type = "node" } }

local function show()
  for _, heart in ipairs(self:children()) do
    heart:destroy()
  end
  for number = 1, params.player:get("health").current do
    scene.spawn("Heart", vec3((number - 1) * 0.1, 0, 0), { parent = self })
  end
end

on_ready = show
events.on("player_hurt", show)
