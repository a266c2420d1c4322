-- The benchmark writes twenty copies, each with its own number in the next line.
local KIND = 1

local stats = { speed = KIND, weight = 2, luck = 3, armour = 4 }
local history = {}
local light = self:get("light")
local step = 0

function on_update(dt)
	step = step + 1
	local total = 0
	for _, value in pairs(stats) do
		total = total + value
	end
	history[step % 8 + 1] = { total = total, step = step }
	local function scaled(amount)
		return amount * dt / KIND
	end
	self.pos = self.pos + vec3(scaled(history[step % 8 + 1].total), 0, 0)
	light.intensity = (step + KIND) % 5
	events.emit("scored", KIND)
end
