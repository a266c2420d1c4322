-- Lists the enters and exits of all its nodes in the game's state, with their colliders.

local function names(other, hit)
  return other:name() .. " " .. hit.collider:name() .. " " .. hit.other_collider:name()
end

local function enter(other, hit)
  table.insert(game.state.log, self:name() .. " +" .. names(other, hit))
end

local function exit(other, hit)
  table.insert(game.state.log, self:name() .. " -" .. names(other, hit))
end

on_collision_enter, on_trigger_enter, on_collision_exit, on_trigger_exit = enter, enter, exit, exit

function on_event(name, hit)
  if name == "collision_enter" then
    self.state.event = names(hit.other, hit)
  end
end
