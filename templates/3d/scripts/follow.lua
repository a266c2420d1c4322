-- Keeps the camera where the scene has it, relative to its target.

defaults = { target = { type = "node" }, eagerness = 5 }

function on_ready()
  self.state.offset = self.state.offset or self.pos - params.target.pos
end

function on_late_update(dt)
  local wanted = params.target.pos + self.state.offset
  self.pos = self.pos:lerp(wanted, 1 - math.exp(-params.eagerness * dt))
end
