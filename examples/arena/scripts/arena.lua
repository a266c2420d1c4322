-- What the arena's scripts share.

local arena = {}

---@param tag string
---@param position vec3
---@return Node? nearest of the active nodes with that tag
---@return number distance along the ground
function arena.nearest(tag, position)
  local nearest, least = nil, math.huge
  for _, node in ipairs(find_tagged(tag)) do
    local gap = distance(node, vec3(position.x, 0, position.z))
    if gap < least and node.active and not node:is_destroying() then
      nearest, least = node, gap
    end
  end
  return nearest, least
end

---@return Node? player the one that this machine steers
function arena.my_player()
  for _, player in ipairs(find_tagged("player")) do
    if player:is_mine() then
      return player
    end
  end
end

---From the server to every machine, itself included.
---@param name string
---@param data any
function arena.announce(name, data)
  net.send(name, data)
  net.send(name, data, 0)
end

---Any client can send any message, so this checks that it is the server's.
---@param name string
---@param handler fun(data: any)
function arena.on_announcement(name, handler)
  events.on("net." .. name, function(message)
    if message.from == 0 then
      handler(message.data)
    end
  end)
end

return arena
