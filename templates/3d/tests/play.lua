-- Plays the game to its end. `rowan test` runs it, with every other script in this folder.

local player = scene.find("Player")

local function hold(action, is_held)
  if is_held then
    input.press(action)
  else
    input.release(action)
  end
end

---Heads for a coin, and jumps wherever the ground ahead is not level.
local function fetch(coin)
  local name, deadline = coin:name(), time.now + 10
  while coin:is_valid() do
    assert(time.now < deadline, name .. " is out of reach")
    local way = coin.pos - player.pos
    local ahead = player.pos + vec3(way.x, 0, way.z):normalized() * 0.8
    local ground = raycast(ahead + vec3(0, 3, 0), vec3(0, -1, 0), 4, { ignore = player })
    local is_level = ground and ground.point.y < player.pos.y
    hold("Left", way.x < -0.3)
    hold("Right", way.x > 0.3)
    hold("Forward", way.z < -0.3)
    hold("Back", way.z > 0.3)
    hold("Jump", player:get("body").grounded and not is_level and not input.down("Jump"))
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
