-- What the game does once a frame. This is run at several frame rates.

local yard = require("yard")
local once, check, near, sized = yard.once, yard.check, yard.near, yard.sized

local function flyer(kind, hook, act)
  local node = yard.block("Flyer", 0, 0, 0.5, 0.5, kind)
  node:set_component(yard.body, { gravity = false, velocity = sized(5, 0, 0), mass = 1 })
  node.state[hook or "late"] = act
  node:attach_script("scripts/hooks.lua")
  return node, node:get(yard.body)
end

local nudges = {
  translate = function(node, dt)
    node:translate(dt, dt, 0)
  end,
  ["a sum"] = function(node, dt)
    node.pos = node.pos + vec3(dt, dt, 0)
  end,
  ["a sum in the world, with a ray"] = function(node, dt)
    node:set_global_position(node:global_position() + vec3(dt, dt, 0))
    check(yard.raycast(node.pos + vec3(0, 5, 0), vec3(0, -1, 0)).node == node, "a ray misses it")
  end,
}

for _, kind in ipairs({ "dynamic", "character" }) do
  for _, hook in ipairs({ "update", "late" }) do
    for name, nudge in pairs(nudges) do
      once(("a %s body is nudged in %s by %s"):format(kind, hook, name), function()
        local node = flyer(kind, hook, nudge)
        wait(1)
        local start, since = node.pos, time.now
        wait(1)
        near(node.pos - start, vec3(6, 1, 0) * (time.now - since), 5 / 60)
      end)
    end
  end

  once("a " .. kind .. " body that is put somewhere in a late update is just there", function()
    local node, body = flyer(kind)
    wait(0.5)
    node.state.late = function()
      node.pos, body.velocity, node.state.late = vec3(2.25, 7, 0), sized(0, 0, 0), nil
    end
    wait(0.5)
    near(node.pos, vec3(2.25, 7, 0), 1e-9)
  end)

  once("a " .. kind .. " body that is turned in every late update is drawn evenly", function()
    local last
    flyer(kind, "late", function(node, dt)
      node:set_rotation_euler(0, 0, time.now)
      if last and last > 0.2 then
        near(node.pos.x - last, 5 * dt, 1e-5)
      end
      last = node.pos.x
    end)
    wait(0.5)
    check(last > 2, "it has not moved")
  end)
end

for _, hook in ipairs({ "update", "late" }) do
  once("a force in every " .. hook .. " pushes as in every tick", function()
    local _, body = flyer("dynamic", hook, function(node)
      node:apply_force(sized(0, 2, 0))
    end)
    local since = time.now
    wait(2)
    near(body.velocity.y, 2 * (time.now - since), 0.2)
  end)

  once("a platform that is moved in " .. hook .. " has an even speed in the ticks", function()
    local deck, body = flyer("kinematic", hook, function(node, dt)
      node:translate(2 * dt, 0, 0)
    end)
    wait(1)
    deck.state.tick = function()
      near(body.velocity.x, 2, 0.5)
    end
    wait(1)
    for _, scale in ipairs({ 0.3, 1, 0, 1 }) do
      time.scale = scale
      wait(scale < 1 and 5 or 0.5)
    end
  end)
end

for name, hold in pairs({
  ["hit-stops"] = function(is_held)
    time.scale = is_held and 0 or 1
  end,
  pauses = function(is_held)
    scene.paused = is_held
  end,
}) do
  once("a force in every update gains nothing from " .. name, function()
    local _, body = flyer("dynamic", "update", function(node)
      node:apply_force(sized(0, 6, 0))
    end)
    local since = time.now
    for round = 1, 40 do
      hold(round % 2 == 1)
      wait()
      wait()
      wait()
    end
    near(body.velocity.y, 6 * (time.now - since), 0.4)
  end)
end

once("one force counts for one tick, and a pause saves none up", function()
  local node, body = flyer("dynamic")
  wait(0.1)
  node:apply_force(sized(0, 60, 0))
  wait(0.2)
  near(body.velocity.y, 1, 1e-5)
  scene.paused = true
  for _ = 1, 20 do
    node:apply_force(sized(0, 60, 0))
    wait()
  end
  scene.paused = false
  wait(0.2)
  near(body.velocity.y, 2, 1e-5)
end)
