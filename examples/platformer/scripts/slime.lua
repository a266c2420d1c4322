defaults = { speed = 1.6, range = 3.5 }

local heading = -1
self.state.middle = self.state.middle or self.pos.x

---It keeps to level ground, and turns at a ledge, a slope, a wall or the end of its range.
---@return boolean
local function can_go_on()
  local ahead = self.pos + vec3(heading * 0.5, 0, 0)
  local floor = raycast2d(ahead, vec2(0, -1), 0.55, { ignore = scene.find("Fox") })
  local is_in_range = (self.pos.x - self.state.middle) * heading < params.range
  return is_in_range and floor ~= nil and floor.normal.y > 0.9
end

function on_fixed_update(dt)
  heading = can_go_on() and heading or -heading
  self:translate(heading * params.speed * dt, 0, 0)
  self:get("sprite").flip_x = heading < 0
end

local function squash()
  params.speed = 0
  self:remove("collider2d")
  self:set_component("flipbook", { first = 4, last = 4 })
  audio.play("sounds/stomp.wav", self)
  timer.after(0.4, function()
    scene.spawn("Puff", self.pos, { overrides = { ["color.rgba"] = "#c07ce8" } })
    self:destroy()
  end)
end

function on_trigger_enter(other)
  if other:name() ~= "Fox" then
    return
  elseif other:get("body2d").velocity.y < 0 then
    squash()
    other:call("bounce", 14)
  else
    other:call("hurt")
  end
end
