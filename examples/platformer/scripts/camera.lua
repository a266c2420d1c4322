-- Follows the fox, a little ahead of it, and never looks past the map.

defaults = { lead = 2, eagerness = 4 }

local map_size = tilemap.info(scene.find("Level")).size
---@type vec3?
local focus

local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

function on_late_update(dt)
  local fox, screen, height = scene.find("Fox"), window.size(), self:get("camera").size
  local wanted = fox.pos + vec3(fox:get("sprite").flip_x and -params.lead or params.lead, 1, 0)
  focus = (focus or wanted):lerp(wanted, 1 - math.exp(-params.eagerness * dt))

  local half, pixel = vec2(height * screen.x / screen.y, height) / 2, height / screen.y
  local x = clamp(focus.x, half.x, map_size.x - half.x)
  local y = clamp(focus.y, half.y - map_size.y, -half.y)
  -- On whole pixels of the screen, the tiles do not shimmer.
  self.pos = vec3(x - (x - half.x) % pixel, y - (y + half.y) % pixel, self.pos.z)
end
