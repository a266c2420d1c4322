-- Between waves it calls to the heroes, and one who comes near lights it.

local arena = require("arena")

local rules, call, fire = scene.find("Match"), self:get_node("Call"), self:get_node("Fire")

---@return boolean
local function can_be_lit()
  return not fire.active and rules:get("match").foes == 0
end

function on_update()
  call.active = can_be_lit()
end

function on_trigger_stay(other)
  if net.is_server() and other:has_tag("hero") and can_be_lit() then
    fire.active = true
    arena.show("Kindle", fire:global_position())
    rules:call("start_wave")
  end
end
