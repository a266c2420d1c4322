-- luacheck: read globals orbit
local planet, moon = scene.find("Planet"), scene.find("Moon")

wait(1)
assert(distance(planet, vec3(0, 3, 0)) < 1e-6, "a quarter of a turn")
assert(distance(moon, vec3(1, 3, 0)) < 1e-6, "a whole turn, carried along")
assert(math.abs(orbit.trail_length(planet) - 47 / 60 * 1.5 * math.pi) < 1e-3)

input.press("space")
wait(0.5)
assert(math.abs(planet:get("orbit").turns - 0.75) < 1e-6)
