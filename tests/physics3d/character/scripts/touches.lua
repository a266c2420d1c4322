-- Lists the node's enters and exits in its state.

local function note(text)
  self.state.touches = (self.state.touches or "") .. text
end

function on_collision_enter(other)
  note("+" .. other:name())
end

function on_collision_exit(other)
  note("-" .. other:name())
end

on_trigger_enter = on_collision_enter
