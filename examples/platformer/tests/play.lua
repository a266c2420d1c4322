-- Plays from the title screen to the last flag, for every coin and without a scratch:
--
--   rowan run --headless --test tests/play.lua

---@param ... string
local function tap(...)
  for _, key in ipairs({ ... }) do
    input.press(key)
    wait()
    input.release(key)
    wait()
  end
end

---@param path string
local function text_of(path)
  return scene.find(path):get("widget").text
end

---@param is_done fun(): any
---@param what string
local function wait_until(is_done, what)
  local deadline = time.frame + 900
  while not is_done() do
    assert(time.frame < deadline, "gave up on " .. what)
    wait()
  end
end

tap("enter")
assert(scene.current() == "meadow")
local fox, run = scene.find("Fox"), game.state.run
local body = fox:get("body2d")

---@param way number below 0 is left
local function steer(way)
  input.release(way > 0 and "Left" or "Right")
  input.press(way > 0 and "Right" or "Left", math.min(math.abs(way), 1))
end

---@param x number
local function run_to(x)
  wait_until(function()
    steer((x - fox.pos.x) * 1.2)
    return math.abs(x - fox.pos.x) < 0.1 and body.grounded or scene.paused
  end, "x = " .. x)
  steer(0)
  assert(run.hearts == 3, "hurt on the way to x = " .. x)
end

---@param x number
---@param from number? where to take off, at a run
local function leap_to(x, from)
  steer(from and 1 or 0)
  wait_until(function()
    return fox.pos.x >= (from or 0)
  end, "the run-up")
  input.press("Jump")
  wait(0.05)
  run_to(x)
  input.release("Jump")
  wait()
end

---Jumps on the next slime as it comes by.
local function stomp()
  local slime = find_tagged("slime")[1]
  local before = math.huge
  wait_until(function()
    local gap = math.abs(slime.pos.x - fox.pos.x)
    local is_due = gap < 1.2 and gap < before
    before = gap
    return is_due
  end, "the slime")
  input.press("Jump")
  wait(0.4)
  input.release("Jump")
  wait_until(function()
    steer(slime:is_valid() and slime.pos.x - fox.pos.x or 0)
    return not slime:is_valid() and body.grounded
  end, "squashing the slime")
end

run_to(12.5)
assert(run.coins == 3 and text_of("Coins") == "3/" .. run.total)
leap_to(12.5)
run_to(14.5)
leap_to(14.5)
leap_to(14.5)
assert(run.coins == 5, "a bonus block gives one coin")

tap("Pause")
local seconds, place = run.seconds, fox.pos
tap("down", "space")
assert(text_of("Sound") == "Music: off" and audio.volume("music") == 0)
local resume = scene.widget_rect(scene.find("Resume"))
input.point_at(scene.ui_to_screen(vec2(resume.x + 5, resume.y + 5)))
assert(scene.paused and run.seconds == seconds, "a pause holds the clock")
tap("mouse_left")
wait(0.2)
assert(not scene.paused and fox.pos == place, "the menu's keys did not reach the fox")

run_to(19.4)
wait_until(function()
  return find_tagged("slime")[1].pos.x > 24
end, "room on the hill")
run_to(21.5)
stomp()
run_to(23.5)
leap_to(23.5)
leap_to(40, 34.4)
leap_to(45.5, 40.8)

run_to(48.5)
leap_to(48.5)
leap_to(48.5)
assert(math.abs(fox.pos.y + 9.55) < 0.02, "up through two planks")
assert(math.abs(scene.find("Camera").pos.x - fox.pos.x) < 3, "the camera has come along")
wait_until(function()
  return find_tagged("slime")[1].pos.x > 56
end, "room on the cliff")
leap_to(53.5)
stomp()
leap_to(55.5)
run_to(57.5)
run_to(61.5)
run_to(66.3)

local raft = scene.find("Raft")
wait_until(function()
  return raft.pos.x < 68.52
end, "the raft")
run_to(68.5)
wait_until(function()
  return raft.pos.x > 77.45
end, "the crossing")
leap_to(80.5)
wait_until(function()
  return find_tagged("slime")[1].pos.x > 88
end, "room under the planks")
run_to(84.3)
stomp()

run_to(84.5)
leap_to(84.5)
run_to(88.7)
run_to(90.5)
leap_to(90.5)
leap_to(97, 92)
leap_to(102, 97.5)
leap_to(106.6, 102.2)
leap_to(111)
run_to(123)

assert(text_of("Verdict") == "Home at last!" and run.coins == run.total, text_of("Tally"))
wait(1)
tap("down", "enter")
assert(scene.current() == "title" and text_of("Best"):find("29 of 29"))
