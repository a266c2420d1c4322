-- How a run is told, and the best one so far.

---@class Run
---@field coins integer
---@field total integer of the coins that there are
---@field hearts integer
---@field seconds number

local score = {}

---@param seconds number
---@return string
function score.clock(seconds)
  return string.format("%d:%02d", math.floor(seconds / 60), math.floor(seconds % 60))
end

---@param run Run
---@return string
function score.describe(run)
  return string.format("%d of %d coins in %s", run.coins, run.total, score.clock(run.seconds))
end

---@param run Run
function score.keep_if_best(run)
  local best = save.read("best")
  if
    not best
    or run.coins > best.coins
    or run.coins == best.coins and run.seconds < best.seconds
  then
    save.write("best", run)
  end
end

return score
