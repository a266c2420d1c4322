-- Lays the floor.

function on_ready()
  for _, tile in ipairs(self:children()) do
    tile:destroy()
  end
  for row = -5, 5 do
    for column = -5, 5 do
      local tile = scene.spawn("Tile", vec3(column * 2, -0.1, row * 2), { parent = self })
      if (row + column) % 2 == 0 then
        tile:set_component("color", "#5a668c")
      end
    end
  end
end
