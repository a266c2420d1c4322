-- A sprite that bounces within the screen, by whole pixels.

local x, y, dx, dy

function on_ready()
	x, y = self.pos.x, -self.pos.y
	dx, dy = x % 7 - 3, y % 5 - 2
end

function on_update()
	x, y = x + dx, y + dy
	if x < 0 or x > 1272 then
		dx = -dx
	end
	if y < 0 or y > 712 then
		dy = -dy
	end
	self.pos = vec3(x, -y, 0)
end
