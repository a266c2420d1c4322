-- What the arena's scripts share.

local arena = { MOST_HEARTS = 5 }

---@param tag string
---@param to Node
---@return Node? nearest of the active nodes with that tag
---@return number distance
function arena.nearest(tag, to)
  local nearest, least = nil, math.huge
  for _, node in ipairs(find_tagged(tag)) do
    local gap = distance(node, to)
    if gap < least and node.active and not node:is_destroying() then
      nearest, least = node, gap
    end
  end
  return nearest, least
end

---@return Node? hero the one that this machine steers
function arena.my_hero()
  for _, hero in ipairs(find_tagged("hero")) do
    if hero:is_mine() then
      return hero
    end
  end
end

---@param way vec3
---@return vec3 heading of length 1 along the ground, or zero
function arena.level(way)
  return vec3(way.x, 0, way.z):normalized()
end

---@param node Node
---@param way vec3
---@param share number of the turn that is left
function arena.turn(node, way, share)
  if way.x ~= 0 or way.z ~= 0 then
    local wanted = quat.from_euler(0, math.atan2(-way.x, -way.z), 0)
    node:set_rotation(node:rotation():lerp(wanted, math.min(share, 1)))
  end
end

---On the server: has every machine play the effect of that name, and its sound.
---@param name string
---@param at vec3
function arena.show(name, at)
  net.send("show", { name = name, at = at })
  net.send("show", { name = name, at = at }, 0)
end

---Any player may ask the server for these.
---@param wish "play"|"leave"|"pause"|"resume"
function arena.ask(wish)
  audio.play("sounds/click.ogg")
  net.send(wish, nil, 0)
end

---@param seconds integer
---@return string
function arena.clock(seconds)
  return string.format("%d:%02d", math.floor(seconds / 60), seconds % 60)
end

return arena
