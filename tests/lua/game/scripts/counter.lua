defaults = { step = 1 }
local total = 0

function add(times)
  total = total + params.step * times
  return total, self
end
