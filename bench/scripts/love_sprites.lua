-- The `main.lua` of LÖVE's side of `sprites`. It moves them as bouncer.lua does.
-- luacheck: std luajit, globals love

local function checksum(picture)
	local bytes, sum = require("ffi").cast("uint8_t *", picture:getFFIPointer()), 0
	for i = 0, picture:getSize() - 1 do
		sum = sum + bytes[i] * (i % 251)
	end
	return sum
end

local function play(frames, warm_up_frames)
	local sprites = {}
	for x, y in love.filesystem.read("places.txt"):gmatch("(%d+) (%d+)") do
		sprites[#sprites + 1] = { x = tonumber(x), y = tonumber(y), dx = x % 7 - 3, dy = y % 5 - 2 }
	end
	local image = love.graphics.newImage("disc.tga")
	image:setFilter("nearest")
	local batch = love.graphics.newSpriteBatch(image, #sprites, "stream")
	local canvas = love.graphics.newCanvas(1280, 720)
	local start
	for frame = 0, frames - 1 do
		start = frame == warm_up_frames and love.timer.getTime() or start
		batch:clear()
		for _, sprite in ipairs(sprites) do
			sprite.x, sprite.y = sprite.x + sprite.dx, sprite.y + sprite.dy
			if sprite.x < 0 or sprite.x > 1272 then
				sprite.dx = -sprite.dx
			end
			if sprite.y < 0 or sprite.y > 712 then
				sprite.dy = -sprite.dy
			end
			batch:add(sprite.x, sprite.y)
		end
		love.graphics.setCanvas(canvas)
		love.graphics.clear(0, 0, 0, 1)
		love.graphics.draw(batch)
		love.graphics.setCanvas()
		-- Reading a pixel waits for the picture.
		canvas:newImageData(1, 1, 0, 0, 1, 1)
	end
	local milliseconds = (love.timer.getTime() - start) * 1000 / (frames - warm_up_frames)
	print(("result %.0f %f"):format(checksum(canvas:newImageData()), milliseconds))
end

function love.errorhandler(message)
	print(message)
end

function love.load(arguments)
	play(tonumber(arguments[1]), tonumber(arguments[2]))
	love.event.quit()
end
