local expect = require("expect")

local function round_trip(value)
  save.write("slot", { value = value })
  return save.read("slot").value
end

expect.equal(save.read(1), nil)
save.write(1, {})
expect.equal(next(save.read(1)), nil)
local samples = { 0.1, -7, 2 ^ 60, 5e-324, math.huge, false, vec2(1, 2), vec3(1), quat() }
for _, value in ipairs(samples) do
  expect.equal(tostring(round_trip(value)), tostring(value))
end
for _, text in ipairs({ "", 'é "quoted"\\\r\n', "a\0b", "\1\127", "<<<<<<< HEAD" }) do
  expect.equal(round_trip(text), text)
  expect.equal(round_trip({ [text] = 1 })[text], 1)
end
local mixed = round_trip({ "a", { "b" }, [5] = "c", ["5"] = "d", [0.5] = "e", [true] = "f" })
expect.list({ mixed[1], mixed[2][1], mixed[5], mixed["5"], mixed[0.5], mixed[true] }, "a b c d e f")
expect.equal(round_trip({ ["true"] = 1, None = 2, ["two words"] = 3 })["true"], 1)
expect.equal(tostring(round_trip(0 / 0)), "nan")

local loop = {}
loop.loop = loop
save.write("slot", { "kept" })
expect.refusal("holds itself", save.write, "slot", loop)
expect.refusal("function", save.write, "slot", { print })
expect.refusal("a node cannot be saved", save.write, "slot", { scene.root() })
expect.refusal("expected a table", save.write, "slot", 5)
expect.refusal("UTF-8", save.write, "slot", { ("é"):sub(1, 1) })
expect.refusal("UTF-8", save.write, "slot", { ["\255"] = 1 })
expect.list(save.read("slot"), "kept")
