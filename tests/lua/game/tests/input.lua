local expect = require("expect")

local function state(name)
  return { input.down(name), input.pressed(name), input.released(name) }
end

input.press("Jump")
expect.list(state("Jump"), "false false false")
wait()
expect.list(state("space"), "true true false")
input.press("pad_a")
input.release("space")
wait()
expect.list(state("Jump"), "true false false")
input.release("pad_a")
input.press("pad_left_x+", 0.25)
input.point_at(vec2(3, 4))
wait()
expect.list(state("jump"), "false false true")
expect.equal(input.axis("pad_left_x-", "pad_left_x+"), 0.25)
expect.list({ input.mouse(), input.wheel(), input.mouse_mode() }, "vec2(3, 4) 0 visible")
input.set_mouse_mode("captured")
expect.equal(input.mouse_mode(), "captured")

expect.refusal("did you mean 'Jump'", input.down, "Jmup")
expect.refusal("no key or action", input.press, "")
expect.refusal("must be a string", input.axis, "left")
expect.refusal("visible, hidden, captured", input.set_mouse_mode, "gone")
