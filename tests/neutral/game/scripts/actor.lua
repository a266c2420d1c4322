-- Records the node's enters and exits, until it is removed.

local world = require("world")

local function note(stage, other, hit)
  if self.active and other.active then
    world.note_touch(table.concat({ self:name(), stage, other:name(), hit.point.x }, ":"))
  end
end

local function enter(other, hit)
  note("enter", other, hit)
  if self.state.on_enter then
    self.state.leaves = true
  end
end

local function exit(other, hit)
  note("exit", other, hit)
end

on_collision_enter, on_trigger_enter, on_collision_exit, on_trigger_exit = enter, enter, exit, exit

function on_fixed_update()
  if self.state.leaves then
    self.state.on_enter(self)
  end
end
