-- Ends a pause at the point of the frame at which it began.

local world = require("world")

local function count_down(hook)
  local hold = world.hold
  if scene.paused and hold.hook == hook and time.frame > hold.since then
    hold.frames = hold.frames - 1
    scene.paused = hold.frames > 0
  end
end

function on_fixed_update()
  count_down("tick")
end

function on_late_update()
  count_down("late")
end
