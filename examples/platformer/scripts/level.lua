-- Brings the map's things to life, and answers for its special tiles.

---@return integer
local function count_bonuses()
  local info, count = tilemap.info(self), 0
  for y = 0, info.rows - 1 do
    for x = 0, info.columns - 1 do
      local tile = tilemap.tile(self, "Ground", x, y)
      count = count + (tile and tile.properties.spent and 1 or 0)
    end
  end
  return count
end

function on_ready(reloaded)
  if reloaded then
    return
  end
  for _, thing in ipairs(tilemap.objects(self, "Things")) do
    scene.spawn(thing.type, thing.position, { params = thing.properties })
  end
  tilemap.set_visible(self, "Things", false)
  local total = #find_tagged("coin") + count_bonuses()
  ---@type Run
  game.state.run = { coins = 0, total = total, hearts = 3, seconds = 0 }
end

function on_update(dt)
  game.state.run.seconds = game.state.run.seconds + dt
end

---@param layer string
---@param position vec3
---@return table properties of the tile there
function properties_at(layer, position)
  local cell = tilemap.world_to_cell(self, position)
  local tile = tilemap.tile(self, layer, cell.x, cell.y)
  return tile and tile.properties or {}
end

---A bonus block gives up its coin when it is struck.
---@param position vec3
function strike(position)
  local cell, spent = tilemap.world_to_cell(self, position), properties_at("Ground", position).spent
  if spent then
    tilemap.set(self, "Ground", cell.x, cell.y, spent)
    scene.spawn("Coin", tilemap.cell_to_world(self, cell.x, cell.y - 1)):call("pop")
  end
end
