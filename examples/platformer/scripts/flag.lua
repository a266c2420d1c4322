defaults = { is_goal = false }

function on_trigger_enter(other)
  if other:name() ~= "Fox" then
    return
  end
  self:remove("collider2d")
  self:set_component("flipbook", { first = 4, last = 7 })
  other.state.home = self.pos
  audio.play(params.is_goal and "sounds/win.wav" or "sounds/flag.wav", nil, { when_paused = true })
  if params.is_goal then
    events.emit("ended", { has_won = true })
  end
end
