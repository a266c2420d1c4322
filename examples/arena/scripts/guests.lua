-- Gives each client a hero of its own.

if not net.is_server() then
  return
end

local CLOAKS = { "#3888f0", "#ffc838", "#f4f0ff", "#ff78b8" }

---@param peer integer
local function seat(peer)
  local overrides = { ["cloak/color.rgba"] = CLOAKS[(peer - 1) % #CLOAKS + 1] }
  local at = vec3(2 * math.sin(peer), 0, 2 * math.cos(peer))
  net.spawn("Hero", at, { owner = peer, parent = self, overrides = overrides }):set_name("Guest")
end

function on_ready(reloaded)
  for _, peer in ipairs(reloaded and {} or net.peers()) do
    seat(peer)
  end
end

events.on("peer_joined", function(joined)
  seat(joined.peer)
end)

events.on("peer_left", function(left)
  for _, guest in ipairs(self:children()) do
    if guest:owner() == left.peer then
      guest:destroy()
    end
  end
end)
