local world = require("world")

while world.tick < world.TICKS do
  if scene.paused and world.hold.frames > 3 then
    input.press("space")
    wait()
    input.release("space")
  end
  wait()
  world.call("test")
  world.count_down("test")
end
world.print_record()
