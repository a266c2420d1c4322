-- Writes the game's sounds. In the game's folder:
--
--   luajit tools/make.lua

package.path = "../platformer/tools/?.lua"
local files = require("files")

local RATE = 11025

---Bells that are struck one after another.
---@param notes number[] as in MIDI
---@param gap number the seconds between them
---@param length number the seconds that each rings
---@return number[]
local function chime(notes, gap, length)
  local samples = {}
  for index = 1, ((#notes - 1) * gap + length) * RATE do
    samples[index] = 0
    for order, note in ipairs(notes) do
      local age = index / RATE - (order - 1) * gap
      if age > 0 and age < length then
        local angle = 2 * math.pi * 440 * 2 ^ ((note - 69) / 12) * age
        local loudness = 0.3 * math.min(age * 400, 1) * (1 - age / length) ^ 3
        samples[index] = samples[index] + loudness * (math.sin(angle) + math.sin(2 * angle) / 3)
      end
    end
  end
  return samples
end

for name, samples in pairs({
  shot = chime({ 55, 48 }, 0.03, 0.12),
  peg = chime({ 72 }, 0, 0.18),
  gold = chime({ 72, 79 }, 0.04, 0.25),
  catch = chime({ 67, 72, 79 }, 0.06, 0.2),
  won = chime({ 72, 76, 79, 84 }, 0.1, 0.4),
  lost = chime({ 64, 60, 57 }, 0.15, 0.35),
}) do
  files.write_wav("sounds/" .. name .. ".wav", RATE, samples)
end
