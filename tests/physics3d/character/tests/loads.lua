-- Heavy bodies on light ones.

local yard = require("yard")
local once, check, near, sized = yard.once, yard.check, yard.near, yard.sized

local function crate(x, y, mass, half_width, half_height)
  local node = yard.block("Crate", x, y, half_width or 0.5, half_height or 0.5, "dynamic")
  node:get(yard.body).mass = mass
  return node, node:get(yard.body)
end

---Each gives the light bodies, the heavy one's height at rest, and how far that falls first.
local stacks = {
  ["a crate"] = function()
    return { (crate(0, 0.5, 1)) }, 1.5, 0
  end,
  ["a crate, from above"] = function()
    return { (crate(0, 0.5, 1)) }, 1.5, 2
  end,
  ["a plank, from above"] = function()
    return { (crate(0, 0.05, 1, 1, 0.05)) }, 0.6, 1
  end,
  ["three crates"] = function()
    return { crate(0, 0.5, 1), crate(0.05, 1.5, 1), (crate(0, 2.5, 1)) }, 3.5, 0
  end,
}

for name, build in pairs(stacks) do
  for _, mass in ipairs({ 8, 100, 1e6 }) do
    for _, kind in ipairs({ "box", "ball" }) do
      once(("%g kg come to rest on %s"):format(mass, name), function()
        yard.floor()
        local light, height, drop = build()
        local heavy, body = crate(0.1, height + drop, mass)
        heavy:set_component(yard.collider, { kind = kind, radius = 0.5 })
        local may_roll = kind == "ball" and drop > 0
        wait(may_roll and 1 or 5)
        near(heavy.pos.y, height, 0.02)
        if not may_roll then
          near(heavy.pos, vec3(0.1, height, 0), drop > 0 and 0.04 or 0.006)
          near(light[1].pos.x, 0, drop > 0 and 0.04 or 0.002)
          check(body.velocity:length() == 0, "it still moves at " .. tostring(body.velocity))
        end
      end, kind)
    end
  end
end

once("a cart and its load are as heavy as both, and the cart then light again", function()
  yard.floor():get(yard.collider).friction = 0
  local cart, body = crate(0, 0.25, 1, 2, 0.25)
  local load = crate(0, 1, 99)
  wait(0.3)
  for _ = 1, 60 do
    cart:apply_force(sized(100, 0, 0))
    wait()
  end
  near(body.velocity.x, 1, 0.01)
  load:destroy()
  wait(0.1)
  cart:apply_impulse(sized(1, 0, 0))
  near(body.velocity.x, 2, 0.01)
end)

once("a load weighs where it lies", function()
  yard.block("Pivot", 0, 0.5, 0.05, 0.5)
  local plank = crate(0, 1.1, 1, 4, 0.1)
  crate(-1, 1.7, 300)
  crate(3, 1.7, 100)
  wait(3)
  near(plank:rotation_euler().z, 0, 0.01)
end)

once("a heavy body flings a light one that is free", function()
  yard.floor():get(yard.collider).friction = 0
  local _, light = crate(2, 0.5, 1)
  local _, heavy = crate(0, 0.5, 1000)
  heavy.velocity = sized(3, 0, 0)
  wait(1)
  near(heavy.velocity.x, 2.997, 0.01)
  check(light.velocity.x > 2.98, "it goes at " .. light.velocity.x)
end)

once("a heavy body does not crush a light one into a wall", function()
  yard.floor():get(yard.collider).friction = 0
  yard.block("Wall", 3.5, 2, 0.5, 2)
  local light = crate(2.5, 0.5, 1)
  local heavy, body = crate(0, 0.5, 1000)
  body.velocity = sized(4, 0, 0)
  for _ = 1, 60 do
    wait()
    check(heavy.pos.x < 1.6, "it has come to " .. heavy.pos.x)
  end
  near(light.pos.y, 0.5, 0.02)
end)
