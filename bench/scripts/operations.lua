-- Script operations, each called N times in a world of N. A case makes its world, and gives what is
-- done for each number up to N. The frames that follow are timed too.

local cases = {}

local function place_of(number)
	return vec3(number % 50 * 3, 0, math.floor(number / 50) * 3)
end

local function flat_place_of(number)
	return vec3(number % 50 * 3, math.floor(number / 50) * 3, 0)
end

local function make(parent, number, components)
	local node = parent:add_child("Node" .. number)
	node.pos = components.collider2d and flat_place_of(number) or place_of(number)
	for key, values in pairs(components) do
		node:set_component(key, values)
	end
	return node
end

---`act` takes each of N siblings with these components, its number, and them all.
local function add(name, components, act, parent_components)
	cases[name] = function(count)
		local parent, all = make(scene.root(), 0, parent_components or {}), {}
		for number = 1, count do
			all[number] = make(parent, number, components)
		end
		return function(number)
			act(all[number], number, all)
		end
	end
end

local function other(number, all)
	return all[number * 7919 % #all + 1]
end

add("rename, find", {}, function(node, number)
	node:set_name("New" .. number)
	assert(scene.find("New" .. number) and node:parent():get_node("New" .. number))
end)
add("twins, find", {}, function(node)
	node:set_name("Twin")
	assert(scene.find("Twin") and node:parent():get_node("Twin"))
end)
add("find nothing", {}, function(node, number)
	node:set_name("New" .. number)
	assert(not scene.find("Lost" .. number) and not node:get_node("Lost"))
end)
add("reorder, path", {}, function(node, number, all)
	node:move_before(all[number - 1])
	assert(node:path())
end)
add("reparent", {}, function(node, number, all)
	node:set_parent(all[math.floor(number / 2)] or scene.root(), true)
end)
add("detach, attach", {}, function(node)
	node:detach()
	scene.root():add_child(node)
end)
add("tags", {}, function(node)
	node:add_tag("rare")
	assert(#scene.find_tagged("rare") == 1)
	node:remove_tag("rare")
	node:add_tag("common")
end)
add("move the parent", {}, function(node, number)
	node:parent().pos = place_of(number)
	node:look_at(node:global_position() + node:to_local(vec3(1, 2, 3)) + vec3(0.5, 0, 0))
end)
add("switch off", { light = {} }, function(node)
	node.active, node.when_paused, node.layer = false, true, "Default"
end)
add("components", { light = {} }, function(node)
	node:add("shape")
	node:remove("light")
	assert(node:get_component("shape") and node:component_names())
end)
add("destroy, spawn", {}, function(node)
	node:destroy()
	scene.spawn("thing")
end)
add("pools", {}, function(_, number)
	scene.prewarm("thing", number)
	scene.spawn("thing")
end)
add("attach, call", {}, function(node)
	node:attach_script("thing.lua", { size = 2 })
	assert(node:call("size") == 2)
end)
add("scripts off", { script = "thing.lua" }, function(node, number, all)
	node.active = false
	other(number, all):call("size")
end)
add("scripts go", { script = "thing.lua" }, function(node, number, all)
	node:remove("script")
	other(number, all):call("size")
end)
add("scripts reorder", { script = "thing.lua" }, function(node, number, all)
	node:move_before(all[number - 1])
	node:call("size")
end)
add("pause", { script = "thing.lua" }, function(node, number)
	scene.paused = number % 2 == 1
	node:call("size")
end)
add("timers, events", {}, function(_, number)
	timer.after(9 + number % 7, print)
	timer.every(9, print):cancel()
	events.on("same", print):cancel()
	events.on("own" .. number, tostring)
	events.emit("own" .. number, number)
end)
add("effects", {}, function(node)
	vfx.play("vfx/Hit.vfx.ron", node.pos):is_playing()
end)
add("sounds", {}, function(node)
	audio.play("sounds/click.ogg", node.pos):set_volume(0.5)
	audio.set_volume("music", 0.5)
end)

for _, space in ipairs({ "", "2d" }) do
	local collider, body, overlap = "collider" .. space, "body" .. space, _G["overlap" .. space]
	local floating = { [collider] = "ball", [body] = { gravity = false } }
	local function look(node)
		overlap(node.pos, 0.1)
	end
	local function build(node)
		look(node)
		node:add(collider)
	end
	local function shift(node)
		node:translate(0.3, 0, 0)
		look(node)
	end
	local function wreck(node)
		node:remove(collider)
		look(node)
	end
	local function spread(act)
		return function(node, number)
			node.pos = space == "" and node.pos or flat_place_of(number)
			act(node)
		end
	end
	for _, kind in ipairs({ "static", "kinematic", "dynamic" }) do
		local holder = { [body] = { kind = kind, gravity = false } }
		add(("build %s%s"):format(kind, space), {}, spread(build), holder)
		add(("shift %s%s"):format(kind, space), { [collider] = {} }, shift, holder)
		add(("wreck %s%s"):format(kind, space), { [collider] = {} }, wreck, holder)
	end
	add("shift triggers" .. space, { [collider] = {}, trigger = {} }, shift)
	add("shift bodies" .. space, floating, shift)
	add("push bodies" .. space, floating, function(node)
		node:apply_impulse(vec3(0.1, 0, 0))
		node:apply_force(vec3(0.1, 0, 0))
		_G["raycast" .. space](node.pos + vec3(1, 0, 0), vec3(1, 0, 0), 4)
	end)
	add("remove bodies" .. space, floating, function(node)
		node:destroy()
		look(node)
	end)
end

local function painting(looks)
	return function(count)
		local map = make(scene.root(), 0, { tilemap = { map = "map.tmx", pixels_per_unit = 8 } })
		make(scene.root(), 0, { collider2d = {}, body2d = "character" })
		local function paint(number)
			-- A row of a square of 16 by 16 cells, of which half are solid.
			local square = math.floor(number / 16)
			local left, y = square % 16 * 16, math.floor(square / 16) * 16 + number % 16
			for x = left, left + 15 do
				tilemap.set(map, 1, x, y, math.random(0, 1))
			end
		end
		for number = 1, count do
			paint(number)
		end
		return function(number)
			paint(number)
			if looks and number % 64 == 0 then
				overlap2d(vec2(), 1)
			end
		end
	end
end
cases["paint"], cases["paint, overlap"] = painting(false), painting(true)

return cases
