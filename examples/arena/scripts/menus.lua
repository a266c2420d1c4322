-- The pause menu and the ending. They follow the game's state, so every player sees the same.

local arena = require("arena")

local match, has_ended = scene.find("Match"):get("match"), false

---@type string?
local shown

---@param dialog string? nil goes back to the game
local function show(dialog)
  if dialog == shown then
    return
  end
  shown, self:get("widget").visible = dialog, dialog ~= nil
  for _, child in ipairs(self:children()) do
    child.active = child:name() == dialog
    child:get_node("First"):get("widget").focused = child.active
  end
end

local function announce_ending()
  local has_won, best = match.outcome == "won", save.read("best")
  if has_won and not (best and best.seconds <= match.seconds) then
    save.write("best", { seconds = match.seconds })
  end
  local tally = ("%d of 3 beacons in %s"):format(match.beacons, arena.clock(match.seconds))
  self:get_node("Ending/Verdict"):get("widget").text = has_won and "Victory!" or "Defeat"
  self:get_node("Ending/Tally"):get("widget").text = tally
  audio.play("sounds/" .. match.outcome .. ".ogg")
  -- One arrow too many should not start the next match.
  wait(1.5)
  show("Ending")
end

function on_update()
  if match.outcome == "open" then
    show(scene.paused and "Pause" or nil)
    if input.pressed("Pause") then
      arena.ask(scene.paused and "resume" or "pause")
    end
  elseif not has_ended then
    has_ended = true
    timer.after(0, announce_ending)
  end
end

function resume()
  arena.ask("resume")
end

function play()
  arena.ask("play")
end

function leave()
  arena.ask("leave")
end
