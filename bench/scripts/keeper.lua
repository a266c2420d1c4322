-- The scene's script. Once the frames are over, it prints what they have come to.

defaults = { frames = 0 }

local score = 0

events.on("scored", function(points)
	score = score + points
end)

function on_update()
	if time.frame <= params.frames then
		return
	end
	local nodes, place, brightness = self:children(), vec3(), 0
	for _, node in ipairs(nodes) do
		local light = node:get("light")
		place, brightness = place + node:global_position(), brightness + (light and light.intensity or 0)
	end
	print((place.x + place.y + place.z) / #nodes, brightness / #nodes, score / #nodes)
end
