local score = require("score")

function on_late_update()
  local run = game.state.run
  for index, heart in ipairs(self:get_node("Hearts"):children()) do
    heart:get("widget").frame = index <= run.hearts and 0 or 1
  end
  self:get_node("Purse/Coins"):get("widget").text = run.coins .. "/" .. run.total
  self:get_node("Clock"):get("widget").text = score.clock(run.seconds)
end
