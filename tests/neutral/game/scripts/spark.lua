local world = require("world")

function on_ready()
  self:destroy()
end

function on_destroy()
  world.note_moment(self.state.kind, self:name())
end
