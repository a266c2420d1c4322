-- Makes the crowd and steers it. Once the frames are over, it prints where its middle is.

defaults = { frames = 0 }

local walkers, bodies, ticks = {}, {}, 0
for index = 0, 999 do
	local walker = self:add_child("Walker")
	local x, z = 8 + index % 32 * 3.5, 8 + math.floor(index / 32) * 3.5
	walker.pos = vec3(x, math.sin(x * 0.3) * math.cos(z * 0.23) + 1.1, z)
	walker:add("collider", { kind = "capsule", radius = 0.4, height = 1.8 })
	walkers[index + 1], bodies[index + 1] = walker, walker:add("body", "character")
end

function on_fixed_update()
	ticks = ticks + 1
	local x, z = 3 * math.cos(ticks / 60), 3 * math.sin(ticks / 60)
	for _, body in ipairs(bodies) do
		body.velocity = vec3(x, body.velocity.y, z)
	end
end

function on_update()
	if time.frame > params.frames then
		local sum = vec3()
		for _, walker in ipairs(walkers) do
			sum = sum + walker.pos
		end
		print(sum.x / #walkers, sum.y / #walkers, sum.z / #walkers)
	end
end
