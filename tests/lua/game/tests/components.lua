local expect = require("expect")

local ball, world = scene.find("Ball"), scene.find("World")
local stats = ball:get("Stats")
expect.list({ stats.health, stats.hits, stats.alive, stats.title }, "50 0 true none")
stats.health, stats.hits, stats.alive, stats.title, stats.team = 1.5, 3, false, "Sir", "Blue"
stats.spot, stats.home, stats.tint, stats.target = vec2(1, 2), { 1, 2, 3 }, "#00ff00", world
expect.list({ stats.health, stats.hits, stats.alive, stats.team }, "1.5 3 false blue")
expect.list({ stats.spot, stats.home, stats.target }, "vec2(1, 2) vec3(1, 2, 3) Node(World)")
expect.list({ stats.tint.g, stats.tint[4] }, "1 1")
stats.target = nil
expect.equal(stats.target, nil)

local copy = ball:get_component("stats")
copy.hits = 9
expect.equal(stats.hits, 3)
world:set_component("stats", copy)
world:set_component("stats", 7)
expect.list({ world:get("stats").hits, world:get("stats").health }, "9 7")
expect.equal(world:add("stats", stats).hits, 3)
stats.enabled = false
expect.list({ stats.enabled, ball:get_component("stats").enabled }, "false false")

expect.equal(ball:add("light", { intensity = 4 }).intensity, 4)
expect.equal(stats, ball:get("stats"))
expect.equal(stats.title, "Sir")
expect.list(ball:component_names(), "light stats")
expect.list({ ball:remove("light"), ball:remove_component("light") }, "true false")
expect.list({ ball:has_component("light"), ball:has_component("stats") }, "false true")
expect.equal(ball:get("light") or ball:get_component("light"), nil)
expect.equal(table.remove(scene.component_types()), "stats")
expect.equal(scene.component_schema("stats").health.default, 100)
expect.equal(scene.component_schema("nothing"), nil)
scene.lighting.ambient_intensity = 0.25
expect.equal(scene.lighting.ambient_intensity, 0.25)

expect.refusal("did you mean 'light'", ball.get, ball, "ligth")
expect.refusal("did you mean 'health'", expect.read, stats, "helth")
expect.refusal("did you mean 'health'", ball.set_component, ball, "stats", { helth = 1 })
for _, wrong in ipairs({ -1, 0 / 0, "much", {} }) do
  expect.refusal("health", expect.write, stats, "health", wrong)
end
expect.refusal("hits", expect.write, stats, "hits", 0.5)
expect.refusal("home", expect.write, stats, "home", vec3(math.huge))
expect.refusal("red", expect.write, stats, "team", "green")
expect.refusal("function", expect.write, stats, "title", print)
expect.refusal("team", ball.set_component, ball, "stats", { health = 8, team = "green" })
expect.equal(stats.health, 1.5)
expect.refusal("no live view", ball.get, ball, "script")

stats.target = world:add_child("Brief")
stats.target:destroy()
wait()
expect.equal(stats.target, nil)
ball:remove("stats")
expect.refusal("no longer has", expect.read, stats, "health")
expect.refusal("no longer has", expect.write, stats, "health", 1)
