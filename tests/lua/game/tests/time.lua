local expect = require("expect")

local log = {}
local function note(word)
  log[#log + 1] = word .. time.frame
end
local function noter(word)
  return function(payload)
    note(word .. (payload and payload.mark or ""))
  end
end
local function expect_log(wanted)
  expect.list(log, wanted)
  log = {}
end

timer.after(2 / 60, noter("after"))
timer.after(0, noter("cancelled")):cancel()
local beat = timer.every(3 / 60, noter("every"))
local sleeper = timer.after(0, function()
  note("begin")
  wait(4 / 60)
  note("middle")
  wait()
  note("end")
end)
wait(5 / 60)
sleeper:cancel()
wait(2 / 60)
beat:cancel()
beat:cancel()
wait(3 / 60)
expect_log("begin1 after2 every3 middle5 every6")
expect.near(time.now, 10 / 60)

time.scale = 0.5
timer.after(1 / 60, noter("slow"))
wait(2 / 60)
expect_log("slow12")
expect.near(time.real_dt, 1 / 60)
scene.paused = true
wait(2 / 60)
expect.near(time.now, 11 / 60)

local first = events.on("ping", noter("a"))
events.on("ping", function()
  events.emit("pong")
end)
events.on("pong", noter("pong"))
events.emit("ping", { mark = "x" })
events.emit("ping", { mark = "y" })
expect_log("")
wait()
first:cancel()
events.emit("ping")
wait(2 / 60)
expect_log("ax15 ay15 pong16 pong16 pong17")

expect.refusal("must be a number", timer.after, "soon", print)
expect.refusal("not nan", timer.every, 0 / 0, print)
expect.refusal("must be a function", timer.after, 1)
expect.refusal("with a colon", beat.cancel)
expect.refusal("only in a timer", coroutine.wrap(wait), 1)
expect.refusal("must be a string", events.emit)
expect.refusal("a name and a function", events.on, "ping")
expect.refusal("read-only", expect.write, time, "now", 0)
expect.refusal("0 to 100", expect.write, time, "scale", -1)
