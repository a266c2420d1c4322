-- Gives each client a player of its own.

if not net.is_server() then
  return
end

local COLORS = { "#9ccc65", "#f48fb1", "#ffd54f", "#b39ddb" }

---@param peer integer
local function seat(peer)
  local color = COLORS[(peer - 1) % #COLORS + 1]
  local at = vec3(3 * math.sin(peer), 0, 2 + 3 * math.cos(peer))
  local options = { owner = peer, parent = self, overrides = { ["body/color.rgba"] = color } }
  net.spawn("Player", at, options):set_name("Guest")
  net.send("seated", nil, peer)
  game.state.is_playing = true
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
