-- Counts the coins, and ends the game with the last one.

local state = self.state

local function show()
  self:get("widget").text = ("Coins  %d / %d"):format(state.coins, state.total)
  scene.find("Victory").active = state.coins == state.total
end

function on_ready(reloaded)
  if not reloaded then
    state.coins, state.total = 0, #find_tagged("coin")
  end
  show()
end

events.on("coin_collected", function()
  state.coins = state.coins + 1
  show()
end)

function on_update()
  if input.pressed("Restart") then
    scene.load(scene.current())
  end
end
