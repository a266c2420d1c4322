-- Ends a pause at the point of the frame that has been chosen for it.

local world = require("world")

function on_update()
  events.emit("menu")
  world.count_down("update")
end

function on_fixed_update()
  world.count_down("tick")
end

function on_late_update()
  world.count_down("late")
end

timer.every(0, function()
  world.count_down("timer")
end)

events.on("menu", function()
  world.count_down("event")
end)
