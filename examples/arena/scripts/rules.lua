-- The waves, the clock and the outcome. The server keeps them in `match`, which clients follow.

if not net.is_server() then
  return
end

local arena = require("arena")

defaults = { seconds_between_foes = 0.55, foes_for_a_heart = 9 }

-- Each beacon wakes one wave, which has a letter for each foe.
local WAVES = { "SSSSSSSS", "SSBSSBBSSBSBBB", "GSSBBSSBBBSSBSBBSB" }
local PREFABS = { S = "Slime", B = "Bat", G = "Golem" }

local match, fallen = self:get("match"), 0

function start_wave()
  match.beacons = match.beacons + 1
  local wave, gates = WAVES[match.beacons], find_tagged("gate")
  match.foes = #wave
  timer.after(0.5, function()
    for number = 1, #wave do
      local gate = gates[number % #gates + 1]
      local at = { pos = gate:to_global(0, 0.3, -1.8), rot = gate:global_rotation() }
      net.spawn(PREFABS[wave:sub(number, number)], at)
      wait(params.seconds_between_foes)
    end
  end)
end

events.on("foe_down", function(foe)
  match.foes, fallen = match.foes - 1, fallen + 1
  if fallen % params.foes_for_a_heart == 0 then
    net.spawn("Heart", foe.at)
  end
  if match.foes == 0 and match.outcome == "open" then
    for _, hero in ipairs(find_tagged("hero")) do
      hero:call("heal", arena.MOST_HEARTS)
    end
  end
end)

local clock = timer.every(1, function()
  match.seconds = match.seconds + 1
end)

function on_update()
  if match.outcome ~= "open" then
    clock:cancel()
  elseif not arena.nearest("hero", self) then
    match.outcome = "lost"
  elseif match.beacons == #WAVES and match.foes == 0 then
    match.outcome = "won"
  end
end
