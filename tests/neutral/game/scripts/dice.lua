-- Random numbers that are the same whatever else draws from math.random.

return function(seed)
  local state = seed * 7919 % 2147483646 + 1
  local dice = {}

  function dice.between(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * state / 2147483647
  end

  function dice.whole(low, high)
    return math.min(math.floor(dice.between(low, high + 1)), high)
  end

  function dice.pick(list)
    return list[dice.whole(1, #list)]
  end

  for _ = 1, 5 do
    dice.between(0, 1)
  end
  return dice
end
