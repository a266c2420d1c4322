local expect = require("expect")

local world = scene.find("World")
local first = scene.spawn("turret", vec3(1, 2, 3))
local second = scene.spawn("Turret", { pos = vec3(1), scale = 2 }, {
  parent = world,
  params = { range = 9, mode = "Angry", aim = { 1, 0, 0 } },
  overrides = { ["light.intensity"] = 5 },
})
expect.list({ first.pos, second:global_position() }, "vec3(1, 2, 3) vec3(11, 1, 1)")
expect.list({ first:get("light").intensity, second:get("light").intensity }, "2 5")

local plain, changed = first:call("settings"), second:call("settings")
expect.list({ plain.range, plain.mode, plain.aim, plain.armed }, "5 idle vec3(0, 0, 1) true")
expect.list({ changed.range, changed.mode, changed.aim }, "9 angry vec3(1, 0, 0)")
expect.equal(plain.barrel, first:get_node("Barrel"))
expect.equal(changed.barrel, second:get_node("Barrel"))
local aimed = scene.spawn("Turret", world, { params = { barrel = world } })
expect.list({ aimed:call("settings").barrel, aimed.pos }, "Node(World) vec3(10, 0, 0)")
plain.label = "written"
expect.equal(first:get_component("script")[1].params.label, "written")

expect.equal(scene.spawn("Turret", first.transform).pos, vec3(1, 2, 3))
expect.equal(scene.spawn("Turret", 4, 5, 6, { parent = world }):global_position(), vec3(14, 5, 6))
expect.equal(spawn("Turret", 4, 5, 6, destroy):is_destroying(), true)
expect.equal(spawn("Turret", destroy):is_destroying(), true)
expect.equal(scene.spawn({ name = "Empty", parent = world }):path(), "World/Empty")
expect.equal(scene.create("Loose"):parent(), nil)
scene.prewarm("Turret", 8)

local room = scene.instantiate("scenes/room.toml", world)
expect.equal(room:get_node("Chair"):path(), "World/room/Chair")
expect.list({ room:call("add", 2) }, "2 Node(room)")
expect.equal(scene.instantiate("room"):call("add", 1), 1)
first:attach_script("scripts/counter.lua", { step = 10 })
expect.list({ first:call("add", 2), first:script_path() }, "20 scripts/turret.lua")
expect.equal(first:call("nothing") or world:call("add") or world:script_path(), nil)
expect.list({ scene.current(), unpack(scene.list()) }, "main main room")

expect.equal(require("deep.module").answer, 42)
expect.equal(require("deep.module"), require("scripts/deep/module.lua"))
expect.equal(game.state.module_runs, 1)

local count = #scene.root():children()
expect.refusal("did you mean", scene.spawn, "Turet")
expect.refusal("a prefab's name", scene.spawn, 5)
expect.refusal("at", scene.spawn, "Turret", "here")
expect.refusal("at", scene.spawn, "Turret", vec3(0 / 0))
expect.refusal("not one of the options", scene.spawn, "Turret", nil, { parnet = world })
expect.refusal("intensity", scene.spawn, "Turret", nil, { overrides = { ["light.intensty"] = 1 } })
expect.refusal("must be a function", spawn, "Turret", vec3(0), 5)
expect.refusal("cannot open", scene.instantiate, "nowhere")
expect.refusal("from 0", scene.prewarm, "Turret", -1)
expect.equal(#scene.root():children(), count)
expect.refusal("must be a string", first.call, first)
expect.refusal("no module", require, "nothing")
expect.refusal("cycle", require, "loop")
expect.refusal("0 to 255", scene.quit, 256)
expect.refusal("expected a table", expect.write, game, "state", 1)
