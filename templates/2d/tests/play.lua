-- Plays the game to its end. `rowan test` runs it, with every other script in this folder.

local player = scene.find("Player")

local function hold(action, is_held)
  if is_held then
    input.press(action)
  else
    input.release(action)
  end
end

---Heads for a coin, and jumps if that is above or there is a gap ahead.
local function fetch(coin)
  local name, deadline = coin:name(), time.now + 10
  while coin:is_valid() do
    assert(time.now < deadline, name .. " is out of reach")
    local way = coin.pos - player.pos
    local ahead = vec2(player.pos.x + (way.x < 0 and -0.6 or 0.6), player.pos.y)
    local has_ground = raycast2d(ahead, vec2(0, -1), 1, { ignore = player })
    local must_jump = not has_ground or way.y > 1 and math.abs(way.x) < 3
    hold("Left", way.x < -0.3)
    hold("Right", way.x > 0.3)
    hold("Jump", player:get("body2d").grounded and must_jump and not input.down("Jump"))
    wait()
  end
end

local coins = find_tagged("coin")
assert(#coins > 0 and not scene.find("Victory").active)
for _, coin in ipairs(coins) do
  fetch(coin)
end
wait()
assert(scene.find("Score"):get("widget").text == ("Coins  %d / %d"):format(#coins, #coins))
assert(scene.find("Victory").active, "the last coin wins the game")

input.press("Restart")
wait(0.1)
assert(#find_tagged("coin") == #coins, "the game starts again")
