-- The parts that games are made of. Each builds on a lane of its own, whose floor is at y = 0.
-- Those of `in_ticks` change physics only in ticks.

local world = require("world")

local dice, box, round = world.dice, world.box, world.round
local in_ticks, in_frames = {}, {}

local function floor(lane, values)
  return box(lane, "Floor", 0, -0.5, 30, 0.5, values)
end

local function character(lane, kind, x, y)
  local node = dice.whole(1, 2) == 1 and round(lane, "Hero", x, y + 0.81, "capsule", 0.4)
    or box(lane, "Hero", x, y + 0.81, 0.4, 0.8)
  return node, world.add_body(node, kind, { kind = "character", mass = dice.pick({ 1, 20 }) })
end

local function walk(body, speed)
  world.each("tick", function()
    local jumps = input.pressed("space") or input.mouse_delta().x ~= 0
    body.velocity = world.along(speed, jumps and 5 or world.rise(body))
  end)
end

function in_ticks.sled(lane)
  local ground = world.node(lane, "Ground", 0, 0)
  if dice.whole(1, 2) == 1 then
    ground:add(world.body, "static")
  end
  for x = -1, 8 do
    box(ground, "Tile", 3 * x, -0.5, 1.5, 0.5, { friction = 0.1 })
  end
  local sled = box(lane, "Sled", 0, 0.41, 0.4, 0.4)
  local body = world.add_body(sled, "calm", { mass = 2, lock_rotation = true })
  local force = dice.between(6, 10)
  world.each("tick", function()
    sled:apply_force(world.along(force, 0))
  end)
  world.at(dice.whole(20, 120), function()
    body.mass = 3
  end)
end

function in_ticks.ball(lane)
  floor(lane)
  box(lane, "Wall", 3, 4, 0.5, 4)
  box(lane, "Wall", -3, 4, 0.5, 4)
  local values = { restitution = dice.between(0, 0.9), friction = 0 }
  local ball = round(lane, "Ball", 0, dice.between(0.5, 2), "ball", 0.25, values)
  world.add_body(ball, "calm", { velocity = world.along(dice.between(-3, 3), 0) })
  world.follow(box(lane, "Gate", 1, 1, 0.2, 1), "calm"):add("trigger")
end

function in_ticks.stairs(lane)
  floor(lane)
  local rise, tread = dice.between(0.1, 0.28), dice.between(0.15, 0.5)
  for step = 1, dice.whole(1, 6) do
    box(lane, "Stair", 12 + step * tread, (step - 0.5) * rise, 10, rise / 2)
  end
  local hero, body = character(lane, "calm", 0, 0)
  walk(body, dice.between(1, 4))
  world.follow(box(hero, "Sword", 0.8, 0, 0.4, 0.1), "calm"):add("trigger")
  local coin = world.follow(round(lane, "Coin", 1.8, 0.8, "ball", 0.2), "chaos")
  coin:add("trigger")
  coin.state.on_enter = world.remove
end

function in_ticks.ferry(lane)
  local deck = box(lane, "Deck", 0, -0.25, 5, 0.25)
  world.add_body(deck, "calm", "kinematic")
  local blade = box(deck, "Blade", -4, 3, 1, 0.1)
  character(lane, "calm", 0, 0)
  local crate = box(lane, "Crate", 2, 0.41, 0.4, 0.4)
  world.add_body(crate, "calm", { lock_rotation = true })
  local speed, lift = dice.between(-1.5, 1.5), dice.between(-0.3, 1)
  world.each("tick", function(dt)
    deck:translate(speed * dt, lift * dt, 0)
    blade:set_rotation_degrees(0, 0, 4 * world.tick)
  end)
end

function in_ticks.load(lane)
  floor(lane)
  world.add_body(box(lane, "Pallet", 0, 0.2, 1, 0.2), "calm", { mass = 1 })
  local cargo = box(lane, "Cargo", dice.between(-0.3, 0.3), dice.between(0.9, 1.1), 0.5, 0.5)
  world.add_body(cargo, "chaos", { mass = dice.pick({ 6, 50, 1e4 }) })
end

function in_ticks.gun(lane)
  floor(lane)
  box(lane, "Target", dice.between(3, 6), 2, 0.1, 2)
  local prefab, every = world.is_flat and "shot2d" or "shot3d", dice.whole(5, 20)
  local speed = dice.between(8, 40)
  world.each("tick", function()
    if world.tick % every == 0 and world.tick < world.TICKS - 70 then
      local shot = scene.spawn(prefab, vec3(0, 2, 0), { parent = lane })
      shot:set_name(lane:name() .. "Shot" .. world.tick)
      shot:get(world.body).velocity = world.along(speed, 0)
      world.follow(shot, "chaos").state.on_enter = world.remove
      table.insert(world.nodes, shot)
    end
  end)
end

local meddlings = {
  function(node)
    node:apply_impulse(world.along(dice.between(-3, 3), 4), node:to_global(vec3(0.2, 0, 0)))
  end,
  function(node)
    node:get(world.body).kind = dice.pick({ "dynamic", "kinematic", "static", "character" })
  end,
  function(node)
    node:get(world.collider).friction = dice.between(0, 1)
  end,
  function(node)
    node:get(world.collider).kind = dice.pick({ "box", "ball", "capsule" })
  end,
  function(node)
    node:set_scale(dice.between(0.7, 1.3))
  end,
  function(node)
    node:translate(0, 2, 0)
  end,
  function(node)
    node.active = not node.active
  end,
  function(node)
    node.layer = dice.pick({ "Default", "Ghosts" })
  end,
  function(node)
    local limb = node:get_node("Limb")
    if limb then
      limb:set_position(dice.between(-1, 1), 0.5, 0)
      limb.active = dice.whole(1, 3) > 1
    end
  end,
}

function in_ticks.pile(lane)
  floor(lane)
  for level = 1, dice.whole(4, 9) do
    local x, kind = dice.between(-0.5, 0.5), dice.pick({ "box", "ball", "capsule" })
    local node = round(lane, "Piece", x, 1.3 * level, kind, 0.3)
    node:set_rotation_degrees(0, 0, dice.between(0, 360))
    world.add_body(node, "chaos", "dynamic")
    if dice.whole(1, 2) == 1 then
      box(node, "Limb", 0.6, 0, 0.3, 0.1, { restitution = 0.4 }):set_name("Limb")
    end
    for _ = 1, 3 do
      world.at(dice.whole(1, world.TICKS), function()
        dice.pick(meddlings)(node)
      end)
    end
  end
  local _, body = character(lane, "chaos", -4, 0)
  walk(body, 2.5)
end

function in_ticks.clocks(lane)
  for _, kind in ipairs({ "moment", "lapse" }) do
    local clock = world.node(lane, "Clock", 0, 0)
    local period = dice.between(0.2, 0.35)
    clock:attach_script("scripts/clock.lua", { kind = kind, period = period })
    if kind == "lapse" then
      -- Half way between two beats, so that a frame more or less leaves the same one waiting.
      local from = math.floor(60 * period * (dice.whole(0, 2) + 0.5))
      world.at(from, function()
        clock.active = false
      end)
      world.at(from + dice.whole(30, 60), function()
        clock.active = true
      end)
    end
  end
  local quick = { kind = "moment", period = dice.between(0.002, 0.02) }
  world.node(lane, "Clock", 0, 0):attach_script("scripts/clock.lua", quick)
  local count = 0
  world.each("tick", function()
    if world.tick % 7 == 0 and world.tick < world.TICKS - 20 then
      count = count + 1
      events.emit("chime", { name = lane:name() .. "Tick" .. count, kind = "moment" })
    end
  end)
end

function in_frames.drifters(lane)
  for way = 0, 3 do
    local node = round(lane, "Drifter", 0, 1 + 5 * way, "ball", 0.3)
    local kind = dice.pick({ "dynamic", "character" })
    world.add_body(node, "calm", { kind = kind, gravity = false, velocity = world.along(3, 0) })
    local nudge = vec3(dice.between(-1, 1), dice.between(0.2, 1), 0)
    world.each(way < 2 and "update" or "late", function(dt)
      if way % 2 == 1 then
        node:translate(nudge * dt)
      else
        node.pos = node.pos + nudge * dt
      end
    end)
  end
end

function in_frames.rocket(lane)
  local node = round(lane, "Rocket", 0, 1, "ball", 0.3)
  world.add_body(node, "calm", { gravity = false, mass = 1 })
  world.each(dice.pick({ "update", "late" }), function()
    node:apply_force(world.along(1, 0))
  end)
end

function in_frames.conveyor(lane)
  local deck = box(lane, "Deck", 0, -0.25, 5, 0.25)
  world.add_body(deck, "calm", "kinematic")
  character(lane, "calm", -2, 0)
  world.add_body(box(lane, "Crate", 2, 0.41, 0.4, 0.4), "calm", { lock_rotation = true })
  local speed = dice.between(1, 2)
  world.each(dice.pick({ "update", "late" }), function(dt)
    deck:translate(speed * dt, 0, 0)
  end)
end

return { in_ticks = in_ticks, in_frames = in_frames }
