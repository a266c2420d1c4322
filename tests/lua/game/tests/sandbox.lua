local expect = require("expect")

local absent = "os io ffi jit debug package loadfile dofile getfenv setfenv newproxy"
for name in absent:gmatch("%S+") do
  expect.equal(_G[name], nil)
  expect.refusal("no module", require, name)
end
expect.equal(string.dump or ("").dump, nil)

for _, library in ipairs({ string, math, table, coroutine, bit, scene, input, quat }) do
  expect.refusal("read-only", expect.write, library, "extra", 1)
  expect.equal(pcall(rawset, library, "extra", 1), false)
  expect.equal(getmetatable(library), false)
end
expect.list({ getmetatable(""), getmetatable(_G) }, "false false")
expect.refusal("outside a coroutine", coroutine.yield)
expect.equal(coroutine.running(), nil)

local function keys(subject)
  local by_pairs, by_next = {}, {}
  for key in pairs(subject) do
    by_pairs[#by_pairs + 1] = tostring(key)
  end
  for key in next, subject do
    by_next[#by_next + 1] = tostring(key)
  end
  expect.list(by_next, table.concat(by_pairs, " "))
  return by_pairs
end

local mixed = { "x", b = 1, a = 1, [-1] = 1, [true] = 1, [false] = 1, [scene.find("Ball")] = 1 }
expect.list(keys(mixed), "-1 1 a b false true Node(Ball)")
local large, sorted = {}, {}
for index = 100, 199 do
  large["k" .. index], sorted[#sorted + 1] = true, "k" .. index
end
expect.list(keys(large), table.concat(sorted, " "))
for key in pairs(large) do
  large[key] = nil
end
expect.equal(next(large), nil)
expect.refusal("table expected, got nil", pairs, nil)
expect.refusal("table expected", table.insert, nil, 1)
expect.refusal("table expected", table.concat, nil)
expect.refusal("bad argument", string.rep, nil, 2)
expect.refusal("number", table.move, {}, nil, 1, 1)
