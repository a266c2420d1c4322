-- The neutral changes that a game makes itself. The others are options of the run.

local run = require("run")
local world = require("world")

local dice = require("dice")(run.seed + 1000)
local changes = {}

local function rewrite(node)
  node.pos, node.active, node.layer = node.pos, node.active, node.layer
  node:set_rotation(node:rotation())
  node:set_scale(node:scale())
  node:set_global_position(node:global_position())
  node:set_global_rotation(node:global_rotation())
  for _, key in ipairs({ world.body, world.collider }) do
    if node:has_component(key) then
      node:set_component(key, node:get_component(key))
    end
  end
end

function changes.rewrites()
  for _, hook in ipairs({ "tick", "update", "late" }) do
    world.each(hook, function()
      for _ = 1, 4 do
        local node = dice.pick(world.nodes)
        if node:is_valid() then
          rewrite(node)
        end
      end
    end)
  end
end

---Enough moving nodes for a world to start its threads.
function changes.ballast()
  local top = scene.spawn({ name = "Ballast" })
  for _ = 1, 40000 do
    top:add_child("Stone")
  end
  world.each("update", function()
    if time.frame % 10 == 0 then
      top:translate(1, 0, 0)
    end
  end)
end

---Each pause begins at one point of the frame, and the menu ends it at another. The test's script
---plays with the keys meanwhile.
function changes.pauses()
  local points = { "update", "timer", "tick", "late", "event", "test" }
  local point, next_tick = dice.pick(points), dice.whole(1, 20)
  for _, hook in ipairs(points) do
    world.each(hook, function()
      if hook == point and world.tick >= next_tick and not scene.paused then
        point, next_tick = dice.pick(points), world.tick + dice.whole(1, 15)
        world.hold = { frames = dice.whole(0, 9), hook = dice.pick(points) }
        scene.paused = true
      end
    end)
  end
  local menu = scene.spawn({ name = "Menu" })
  menu.when_paused = true
  menu:attach_script("scripts/menu.lua")
end

return changes
