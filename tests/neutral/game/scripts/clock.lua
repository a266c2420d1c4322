-- A timer that beats five times. Each beat is an event, and a node that lives for a moment.

local world = require("world")

defaults = { kind = "moment", period = 1 }

local beats, beat = 0, nil
beat = timer.every(params.period, function()
  beats = beats + 1
  world.note_moment(params.kind, self:name() .. "Beat" .. beats)
  events.emit("chime", { name = self:name() .. "Chime" .. beats, kind = params.kind })
  local spark = scene.spawn("spark")
  spark:set_name(self:name() .. "Spark" .. beats)
  spark.state.kind = params.kind
  if beats == 5 then
    beat:cancel()
  end
end)
