defaults = { speed = 8, jump = 19 }

local GROUND_GRIP, AIR_GRIP = 70, 45
-- A jump still works this long after leaving a ledge, or before landing.
local GRACE = 0.1
local SAFE_SECONDS = 1.5

local CLIPS = {
  stand = { first = 0, last = 1, fps = 2 },
  run = { first = 2, last = 5, fps = 14 },
  rise = { first = 6, last = 6 },
  fall = { first = 7, last = 7 },
}

local body, sprite, level = self:get("body2d"), self:get("sprite"), scene.find("Level")
local on_ground_at, asked_at, hurt_at = time.now, -math.huge, -math.huge
local is_jumping, last_rise = false, 0
self.state.home = self.state.home or self.pos

local function puff_at_feet()
  scene.spawn("Puff", self.pos - vec3(0, 0.4, 0)):set_scale(0.6)
end

---@param dt number
---@return number
local function run(dt)
  local wanted = input.axis("Left", "Right") * params.speed
  local most = (body.grounded and GROUND_GRIP or AIR_GRIP) * dt
  return body.velocity.x + math.max(-most, math.min(wanted - body.velocity.x, most))
end

---Letting go of the key cuts a jump short.
---@return number
local function jump()
  asked_at = input.pressed("Jump") and time.now or asked_at
  on_ground_at = body.grounded and time.now or on_ground_at
  if time.now - asked_at < GRACE and time.now - on_ground_at < GRACE then
    asked_at, on_ground_at, is_jumping = -math.huge, -math.huge, true
    audio.play("sounds/jump.wav")
    return params.jump
  elseif is_jumping and not input.down("Jump") then
    is_jumping = false
    return math.min(body.velocity.y, params.jump / 3)
  end
  return math.max(body.velocity.y, -24)
end

---@param sound string
local function lose_heart(sound)
  hurt_at = time.now
  audio.play(sound)
  game.state.run.hearts = game.state.run.hearts - 1
  if game.state.run.hearts == 0 then
    events.emit("ended", { has_won = false })
  end
end

---@param speed number
function bounce(speed)
  is_jumping = false
  body.velocity = vec2(body.velocity.x, speed)
end

function hurt()
  if time.now - hurt_at > SAFE_SECONDS then
    lose_heart("sounds/hurt.wav")
    bounce(13)
  end
end

local function feel_tiles()
  if last_rise > 1 and body.velocity.y == 0 then
    level:call("strike", self.pos + vec3(0, 0.7, 0))
  elseif last_rise < -8 and body.grounded then
    audio.play("sounds/land.wav")
    puff_at_feet()
  end
  if level:call("properties_at", "Water", self.pos).drowns then
    scene.spawn("Puff", self.pos + vec3(0, 1, 0))
    lose_heart("sounds/splash.wav")
    self:teleport(self.state.home)
    body.velocity = vec2(0, 0)
  elseif level:call("properties_at", "Ground", self.pos + vec3(0, 0.1, 0)).hurts then
    hurt()
  end
end

function on_fixed_update(dt)
  feel_tiles()
  body.velocity = vec2(run(dt), jump())
  last_rise = body.velocity.y
end

function on_late_update()
  local velocity, since_hurt = body.velocity, time.now - hurt_at
  local on_foot = math.abs(velocity.x) > 0.5 and CLIPS.run or CLIPS.stand
  self:set_component(
    "flipbook",
    body.grounded and on_foot or velocity.y > 0 and CLIPS.rise or CLIPS.fall
  )
  if velocity.x ~= 0 then
    sprite.flip_x = velocity.x < 0
  end
  sprite.visible = since_hurt > SAFE_SECONDS or since_hurt % 0.16 < 0.1
end
