defaults = { reach = 5, seconds = 7 }

local state = self.state
state.start, state.age = state.start or self.pos, state.age or 0

function on_fixed_update(dt)
  state.age = state.age + dt
  local share = (1 - math.cos(2 * math.pi * state.age / params.seconds)) / 2
  self.pos = state.start + vec3(params.reach * share, 0, 0)
end
