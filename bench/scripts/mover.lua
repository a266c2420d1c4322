local velocity = vec3(1, 2, 3)

function on_update(dt)
	self.pos = self.pos + velocity * dt
end
