-- Lua that calls nothing of the engine's. Each case gives a number that no order of keys changes.

local KEYS = 1000
local cases = {}

local function name_key(number)
	return "key" .. number
end

local function table_key()
	return {}
end

local function walking(make_key, changes)
	return function()
		local set, keys, sum = {}, {}, 0
		local function add(number)
			keys[number] = make_key(number)
			set[keys[number]] = number
		end
		for number = 1, KEYS do
			add(number)
		end
		for pass = 1, 2000 do
			if changes then
				set[keys[pass]] = nil
				add(KEYS + pass)
			end
			for _, value in pairs(set) do
				sum = sum + value
			end
		end
		return sum
	end
end

cases["changing strings"] = walking(name_key, true)
cases["changing tables"] = walking(table_key, true)
cases["same strings"] = walking(name_key, false)
cases["same tables"] = walking(table_key, false)

function cases.next()
	local set, sum = {}, 0
	for number = 1, KEYS do
		set[name_key(number)] = number
	end
	for _ = 1, 1000 do
		local key, value = next(set)
		while key do
			sum = sum + value
			key, value = next(set, key)
		end
	end
	return sum
end

function cases.drain()
	local set, sum = {}, 0
	for _ = 1, 10 do
		for number = 1, 2 * KEYS do
			set[name_key(number)] = number
		end
		while next(set) do
			local key, value = next(set)
			set[key], sum = nil, sum + value
		end
	end
	return sum
end

local SIDE = 64

local function make_grid()
	local grid = {}
	for index = 0, SIDE * SIDE - 1 do
		local x, y = index % SIDE, math.floor(index / SIDE)
		grid[index] = { index = index, x = x, y = y, toll = 1 + (x * 7 + y * 13 + x * y) % 5, ways = {} }
	end
	for index = 0, SIDE * SIDE - 1 do
		local cell = grid[index]
		table.insert(cell.ways, cell.x > 0 and grid[index - 1] or cell)
		table.insert(cell.ways, cell.x < SIDE - 1 and grid[index + 1] or cell)
		table.insert(cell.ways, grid[index - SIDE] or cell)
		table.insert(cell.ways, grid[index + SIDE] or cell)
	end
	return grid
end

local function cheapest_way(start, goal)
	local open, costs = { [start] = 0 }, { [start] = 0 }
	while true do
		local best, least = nil, math.huge
		for cell, estimate in pairs(open) do
			if estimate < least then
				best, least = cell, estimate
			end
		end
		if best == goal then
			return costs[goal]
		end
		open[best] = nil
		for _, cell in ipairs(best.ways) do
			local cost = costs[best] + cell.toll
			if cost < (costs[cell] or math.huge) then
				costs[cell] = cost
				open[cell] = cost + math.abs(goal.x - cell.x) + math.abs(goal.y - cell.y)
			end
		end
	end
end

cases["A*"] = function()
	local grid, sum = make_grid(), 0
	for start = 0, 4 do
		sum = sum + cheapest_way(grid[start * 9], grid[SIDE * SIDE - 1])
	end
	return sum
end

local lines = {}
for number = 1, 100 do
	lines[number] = "the " .. ("very "):rep(number % 7) .. "old door opens at " .. number * 37
end

local function checked_length(line)
	assert(type(line) == "string")
	return #line
end

function cases.pcall()
	local sum = 0
	for number = 1, 3000000 do
		local _, length = pcall(checked_length, lines[number % #lines + 1])
		sum = sum + length
	end
	return sum
end

local function finding(pattern, count)
	return function()
		local sum = 0
		for number = 1, count do
			sum = sum + lines[number % #lines + 1]:find(pattern)
		end
		return sum
	end
end

cases["find text"] = finding("door", 500000)
cases["find pattern"] = finding("%d+", 50000)

function cases.gmatch()
	local sum = 0
	for number = 1, 20000 do
		for word in lines[number % #lines + 1]:gmatch("%a+") do
			sum = sum + #word
		end
	end
	return sum
end

function cases.sort()
	local sum = 0
	for round = 1, 20 do
		local rows = {}
		for number = 1, KEYS do
			rows[number] = { score = (number * 7919 + round) % 10007 }
		end
		table.sort(rows, function(first, second)
			return first.score < second.score
		end)
		sum = sum + rows[KEYS / 2].score
	end
	return sum
end

function cases.closures()
	local sum = 0
	for number = 1, 200000 do
		local function scaled(amount)
			return amount * number
		end
		sum = sum + scaled(2)
	end
	return sum
end

local function plus(first, second, times)
	return { x = first.x + second.x * times, y = first.y + second.y * times }
end

cases["sums in tables"] = function()
	local place, speed, pull = { x = 0, y = 0 }, { x = 1, y = 0 }, { x = 0, y = -1 }
	for _ = 1, 5000000 do
		speed = plus(speed, pull, 2 ^ -20)
		place = plus(place, speed, 2 ^ -20)
	end
	return place.x + place.y
end

return cases
