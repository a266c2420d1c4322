-- Chances that are the same in every run, and soft edges.

local maths = {}

---From 0 up to 1, and always the same for the same numbers.
---@param x number
---@param y number
---@return number
function maths.chance(x, y)
  return math.sin(x * 127.1 + y * 311.7 + 1) * 43758.5453 % 1
end

---@return number
function maths.mix(from, to, share)
  return from + (to - from) * share
end

---Rises smoothly from 0 to 1 while `value` goes from `from` to `to`.
---@return number
function maths.step(from, to, value)
  local share = math.min(math.max((value - from) / (to - from), 0), 1)
  return share * share * (3 - 2 * share)
end

---From -1 to 1, in hills about 1 wide.
---@return number
function maths.noise(x, y)
  local left, top = math.floor(x), math.floor(y)
  local function along(row)
    return maths.mix(maths.chance(left, row), maths.chance(left + 1, row), maths.step(0, 1, x % 1))
  end
  return 2 * maths.mix(along(top), along(top + 1), maths.step(0, 1, y % 1)) - 1
end

---@return number
function maths.length(x, y)
  return math.sqrt(x * x + y * y)
end

---@return number distance from x, y to the line between a and b
function maths.to_line(x, y, ax, ay, bx, by)
  local dx, dy = bx - ax, by - ay
  local share = ((x - ax) * dx + (y - ay) * dy) / math.max(dx * dx + dy * dy, 1e-9)
  share = math.min(math.max(share, 0), 1)
  return maths.length(x - ax - dx * share, y - ay - dy * share)
end

---@param color integer 0xRRGGBB
---@return number red, number green, number blue from 0 to 1
function maths.channels(color)
  return math.floor(color / 65536) / 255, math.floor(color / 256) % 256 / 255, color % 256 / 255
end

---@param from integer 0xRRGGBB
---@param to integer
---@param share number
---@return integer
function maths.blend(from, to, share)
  local a, b, color = { maths.channels(from) }, { maths.channels(to) }, 0
  for index = 1, 3 do
    color = color * 256 + math.floor(255 * maths.mix(a[index], b[index], share) + 0.5)
  end
  return color
end

return maths
