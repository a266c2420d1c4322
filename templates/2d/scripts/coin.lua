-- Spins, until the player touches it.

defaults = { degrees_a_second = 140 }

local model = self:get_node("Model")

function on_update()
  model:set_rotation_degrees(0, params.degrees_a_second * time.now, 0)
  model.pos = vec3(0, 0.1 * math.sin(3 * time.now + self.pos.x), 0)
end

function on_trigger_enter(other)
  if other:has_tag("player") then
    events.emit("coin_collected")
    self:destroy()
  end
end
