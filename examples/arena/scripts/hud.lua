local arena = require("arena")

local HEART, FLAME = 0, 2 -- in art/icons.png, each before its empty form
local HINTS = { [0] = "Walk up to a beacon", "On to the next beacon", "One beacon to go" }

local match, last_foes = scene.find("Match"):get("match"), 0

---@param path string
local function widget(path)
  return self:get_node(path):get("widget")
end

---@param row string
---@param frame integer
---@param count integer
local function fill(row, frame, count)
  for index, icon in ipairs(self:get_node(row):children()) do
    icon:get("widget").frame = index <= count and frame or frame + 1
  end
end

function on_late_update()
  local hero = arena.my_hero()
  fill("Hearts", HEART, hero and hero:get("health").current or 0)
  fill("Flames", FLAME, match.beacons)
  widget("Clock").text = arena.clock(match.seconds)
  widget("Foes").visible = match.foes > 0
  widget("Foes/Count").text = tostring(match.foes)

  local hint = match.foes == 0 and HINTS[match.beacons] or nil
  widget("Hint").text, widget("Hint").visible = hint or "", hint ~= nil
  if hint and last_foes > 0 then
    audio.play("sounds/cleared.ogg")
  end
  last_foes = match.foes
end
