local model = self:get_node("Model")

function on_update()
  model:set_position(0, 0.9 + 0.12 * math.sin(3 * time.now), 0)
  model:set_rotation_euler(-0.6, 0.5 * math.sin(2 * time.now), 0)
end

function on_trigger_stay(other)
  if net.is_server() and not self:is_destroying() and other:call("heal", 1) then
    self:destroy()
  end
end
