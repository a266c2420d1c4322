-- Starts from the title, loses a round and wins the next, with the keys and the mouse alone.

local function tap(key)
  input.press(key)
  wait(0.05)
  input.release(key)
  wait(0.05)
end

local function text_of(name)
  return scene.find(name):get("widget").text
end

local function shoot()
  tap("Shoot")
  assert(scene.find("Ball") and not scene.find("Sight").active)
  while scene.find("Ball") do
    wait(0.1)
  end
  wait(0.8)
end

tap("enter")
assert(scene.current() == "board" and #find_tagged("gold") == 12)
assert(text_of("Balls") == "Balls\n7")

input.press("Left")
wait(2)
input.release("Left")
assert(math.abs(scene.find("Sight"):scale().y - 7 / math.sin(math.rad(82))) < 0.01, "to the wall")
while not scene.find("Result").active do
  shoot()
end
assert(text_of("Verdict") == "Out of balls" and #find_tagged("gold") > 0)

-- A round takes some luck, so this plays until it has had enough.
for _ = 1, 30 do
  tap("enter")
  assert(text_of("Score") == "Score\n0" and #find_tagged("gold") == 12)
  while not scene.find("Result").active do
    local gold = find_tagged("gold")[1]
    input.point_at(scene.world_to_screen(gold:global_position() + vec3(0.1, 0, 0)))
    shoot()
  end
  if text_of("Verdict") == "All the gold!" then
    break
  end
end
assert(#find_tagged("gold") == 0 and text_of("Verdict") == "All the gold!")
