-- Builds the game that the run's seed asks for, and drives it.

local changes = require("changes")
local features = require("features")
local run = require("run")
local world = require("world")

local function names_of(choices)
  local names = {}
  for name in pairs(choices) do
    table.insert(names, name)
  end
  return names
end

local function build(site, choices, count)
  for _ = 1, count do
    local name = world.dice.pick(names_of(choices))
    choices[name](world.node(site, name, 0, 40 * #site:children()))
  end
end

function on_ready()
  local site = world.open()
  build(site, features.in_ticks, 5)
  build(site, features.in_frames, run.has_frame_physics and 3 or 0)
  for _, name in ipairs(run.changes) do
    changes[name]()
  end
end

local call = world.call

function on_fixed_update(dt)
  if world.tick < world.TICKS then
    world.record_tick()
    world.tick = world.tick + 1
    call("tick", dt)
  end
end

function on_update(dt)
  call("update", dt)
end

function on_late_update(dt)
  call("late", dt)
end

timer.every(0, function()
  call("timer")
  events.emit("beat")
end)

events.on("beat", function()
  call("event")
end)

events.on("chime", function(chime)
  world.note_moment(chime.kind, chime.name)
end)
