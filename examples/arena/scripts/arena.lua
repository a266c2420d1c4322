-- What the arena's scripts share.

local arena = { HALF_SIZE = 9.4 }

---@param position vec3
---@return vec3
function arena.clamp(position)
  local limit = arena.HALF_SIZE
  local x = math.max(-limit, math.min(limit, position.x))
  local z = math.max(-limit, math.min(limit, position.z))
  return vec3(x, position.y, z)
end

---@param position vec3
---@return Node? drone
---@return number distance along the ground
function arena.nearest_drone(position)
  local nearest, least = nil, math.huge
  for _, drone in ipairs(find_tagged("drone")) do
    local gap = distance(drone, vec3(position.x, 0, position.z))
    if gap < least and not drone:is_destroying() then
      nearest, least = drone, gap
    end
  end
  return nearest, least
end

---@param position vec3
---@param count integer
function arena.burst(position, count)
  for _ = 1, count do
    scene.spawn("Spark", position)
  end
end

return arena
