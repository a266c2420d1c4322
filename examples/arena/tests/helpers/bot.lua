-- A player for the tests. It uses keys alone, and notes them as the lines of an `--input` file.

local bot = {}

---@type fun(line: string)?
bot.note = nil

local held = {}

---@param key string
---@param is_down boolean
function bot.hold(key, is_down)
  if is_down ~= (held[key] or false) then
    local verb = is_down and "press" or "release"
    held[key] = is_down
    input[verb](key)
    if bot.note then
      bot.note(("%d %s %s"):format(time.frame + 1, verb, key))
    end
  end
end

---@param ... string keys, one after another
function bot.tap(...)
  for _, key in ipairs({ ... }) do
    bot.hold(key, true)
    wait()
    bot.hold(key, false)
    wait()
  end
end

---@param what string
---@param is_done fun(): any
function bot.wait_for(what, is_done)
  local deadline = time.frame + 120 * 60
  while not is_done() do
    assert(time.frame < deadline, "gave up on " .. what)
    wait()
  end
end

---@return Component
function bot.match()
  return scene.find("Match"):get("match")
end

---@return string verdict once it is shown
function bot.wait_for_ending()
  bot.wait_for("the ending", function()
    return scene.find("Menus"):get("widget").visible and scene.find("Ending").active
  end)
  return scene.find("Verdict"):get("widget").text
end

---@param x number
---@param z number
function bot.walk_to(x, z)
  local hero = scene.find("Hero")
  bot.wait_for(("the walk to %g, %g"):format(x, z), function()
    local left = hero.active and vec2(x - hero.pos.x, z - hero.pos.z) or vec2(0)
    bot.hold("a", left.x < -0.3)
    bot.hold("d", left.x > 0.3)
    bot.hold("w", left.y < -0.3)
    bot.hold("s", left.y > 0.3)
    return not (held.a or held.d or held.w or held.s)
  end)
end

local LAP = { { -8.5, -3 }, { -3, -8 }, { 8.5, -3 }, { 8.5, 4 }, { 0, 8.5 }, { -8.5, 4 } }

---Runs past every beacon, shooting.
---@param is_done fun(): any asked at each corner
function bot.run_laps(is_done)
  local leg = 0
  bot.hold("space", true)
  repeat
    bot.walk_to(unpack(LAP[leg % #LAP + 1]))
    leg = leg + 1
    wait()
  until is_done()
  bot.hold("space", false)
end

return bot
