-- The pause menu and the ending. Their buttons call the functions here.

local score = require("score")

---@type string?
local shown

---@param dialog string? nil goes back to the game
local function show(dialog)
  shown, scene.paused = dialog, dialog ~= nil
  self:get("widget").visible = dialog ~= nil
  for _, child in ipairs(self:children()) do
    child.active = child:name() == dialog
  end
end

local function label_music()
  local is_on = audio.volume("music") > 0
  self:get_node("Pause/Sound"):get("widget").text = is_on and "Music: on" or "Music: off"
end

local function click()
  audio.play("sounds/click.wav")
end

function on_update()
  if input.pressed("Pause") and shown ~= "Ending" then
    label_music()
    show(not shown and "Pause" or nil)
    self:get_node("Pause/Resume"):get("widget").focused = true
    click()
  end
end

events.on("ended", function(ending)
  local run = game.state.run
  self:get_node("Ending/Verdict"):get("widget").text = ending.has_won and "Home at last!"
    or "Oh no!"
  self:get_node("Ending/Tally"):get("widget").text = score.describe(run)
  if ending.has_won then
    score.keep_if_best(run)
  end
  show("Ending")
  -- One jump too many should not start the next run.
  timer.after(0.5, function()
    self:get_node("Ending/Again"):get("widget").focused = true
  end)
end)

function resume()
  click()
  show(nil)
end

function toggle_music()
  click()
  audio.set_volume("music", 1 - audio.volume("music"))
  label_music()
end

function restart()
  click()
  scene.load("meadow")
end

function leave()
  click()
  scene.load("title")
end
