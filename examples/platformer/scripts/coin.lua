local function collect()
  game.state.run.coins = game.state.run.coins + 1
  audio.play("sounds/coin.wav", self)
  scene.spawn("Puff", self.pos, { overrides = { ["color.rgba"] = "#ffd84a" } })
  self:destroy()
end

function on_trigger_enter(other)
  if other:name() == "Fox" then
    collect()
  end
end

---Leaps out of a bonus block.
function pop()
  self:remove("collider2d")
  timer.after(0, function()
    for step = 12, 1, -1 do
      self:translate(0, step / 60, 0)
      wait(1 / 60)
    end
    collect()
  end)
end
