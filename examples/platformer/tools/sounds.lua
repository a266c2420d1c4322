-- The effects and the tune, from a few plain waves.

local files = require("files")

local RATE = 22050

local function pulse(phase)
  local angle = 2 * math.pi * phase
  return 0.75 * (math.sin(angle) + math.sin(3 * angle) / 3.5 + math.sin(5 * angle) / 8)
end

local function triangle(phase)
  return 4 * math.abs((phase + 0.75) % 1 - 0.5) - 1
end

local function hiss(phase)
  local step = math.floor(phase * 8) % 65521
  return step * step % 65521 * 4093 % 1009 / 504.5 - 1
end

---@class Tone
---@field wave fun(phase: number): number
---@field at number seconds
---@field length number
---@field note number as in MIDI
---@field to number? the note that it slides to
---@field volume number

---What runs past the end comes round to the start, so that a tune loops without a click.
---@param seconds number
---@param tones Tone[]
---@return number[]
local function render(seconds, tones)
  local samples, count = {}, math.floor(seconds * RATE)
  for index = 1, count do
    samples[index] = 0
  end
  for _, tone in ipairs(tones) do
    local phase, length = 0, math.floor(tone.length * RATE)
    for step = 0, length - 1 do
      local share, index = step / length, (math.floor(tone.at * RATE) + step) % count + 1
      local note = tone.note + ((tone.to or tone.note) - tone.note) * share
      local loudness = tone.volume * math.min(step / 80, 1) * (1 - share) ^ 1.3
      phase = phase + 440 * 2 ^ ((note - 69) / 12) / RATE
      samples[index] = samples[index] + tone.wave(phase) * loudness
    end
  end
  return samples
end

---@return Tone
local function tone(wave, at, length, volume, note, to)
  return { wave = wave, at = at, length = length, volume = volume, note = note, to = to }
end

---@return Tone[]
local function run_of(notes, gap, length)
  local tones = {}
  for index, note in ipairs(notes) do
    tones[index] = tone(pulse, (index - 1) * gap, length, 0.28, note)
  end
  return tones
end

for name, tones in pairs({
  jump = { tone(pulse, 0, 0.17, 0.3, 60, 79) },
  land = { tone(triangle, 0, 0.07, 0.35, 45, 33), tone(hiss, 0, 0.05, 0.08, 55) },
  coin = { tone(pulse, 0, 0.08, 0.3, 83), tone(pulse, 0.06, 0.26, 0.3, 88) },
  stomp = { tone(triangle, 0, 0.16, 0.6, 67, 43), tone(hiss, 0, 0.06, 0.15, 64) },
  hurt = { tone(pulse, 0, 0.32, 0.35, 67, 43), tone(hiss, 0, 0.12, 0.15, 58) },
  splash = { tone(hiss, 0, 0.45, 0.3, 76, 52), tone(triangle, 0, 0.15, 0.3, 48, 67) },
  click = { tone(pulse, 0, 0.06, 0.25, 79) },
  flag = run_of({ 72, 76, 79 }, 0.07, 0.22),
  win = run_of({ 67, 72, 76, 79, 76, 79, 84 }, 0.11, 0.4),
}) do
  local last = tones[#tones]
  local seconds = math.max(last.at + last.length, tones[1].length) + 0.01
  files.write_wav("sounds/" .. name .. ".wav", RATE, render(seconds, tones))
end

-- Each bar has the root and the third of its chord, and eight quavers, of which 0 is a rest.
local QUAVER = 0.24
local BARS = {
  { 48, 4, { 72, 0, 76, 79, 0, 76, 74, 72 } },
  { 45, 3, { 69, 0, 72, 76, 0, 0, 74, 72 } },
  { 41, 4, { 69, 0, 72, 77, 0, 76, 74, 72 } },
  { 43, 4, { 74, 0, 0, 71, 67, 0, 69, 71 } },
  { 48, 4, { 72, 0, 76, 79, 0, 81, 79, 76 } },
  { 45, 3, { 81, 0, 79, 76, 0, 72, 74, 76 } },
  { 41, 4, { 77, 0, 76, 74, 0, 72, 69, 72 } },
  { 43, 4, { 74, 0, 79, 0, 71, 0, 0, 0 } },
  { 41, 4, { 81, 0, 0, 77, 81, 0, 84, 0 } },
  { 48, 4, { 79, 0, 0, 76, 79, 0, 72, 0 } },
  { 50, 3, { 77, 0, 76, 74, 0, 76, 77, 81 } },
  { 43, 4, { 79, 0, 0, 0, 74, 0, 71, 0 } },
  { 41, 4, { 69, 72, 77, 0, 81, 0, 77, 0 } },
  { 48, 4, { 67, 72, 76, 0, 79, 0, 76, 0 } },
  { 43, 4, { 74, 0, 77, 76, 74, 0, 71, 0 } },
  { 48, 4, { 72, 0, 0, 0, 0, 0, 67, 71 } },
}

local tune = {}
for bar, contents in ipairs(BARS) do
  local root, third, melody = unpack(contents)
  for beat, note in ipairs(melody) do
    local at = ((bar - 1) * 8 + beat - 1) * QUAVER
    if note > 0 then
      table.insert(
        tune,
        tone(pulse, at, QUAVER * (melody[beat + 1] == 0 and 2.4 or 1.3), 0.2, note)
      )
    end
    if beat % 2 == 1 then
      table.insert(tune, tone(triangle, at, QUAVER * 1.9, 0.3, root + (beat % 4 == 3 and 7 or 0)))
    else
      table.insert(tune, tone(triangle, at, QUAVER, 0.08, root + 12 + third))
      table.insert(tune, tone(triangle, at, QUAVER, 0.08, root + 19))
    end
    table.insert(tune, tone(hiss, at, beat % 4 == 3 and 0.09 or 0.03, 0.05, 88))
  end
end
files.write_wav("sounds/tune.wav", RATE, render(#BARS * 8 * QUAVER, tune))
local status = os.execute("oggenc --quiet --quality 0 --serial 1 sounds/tune.wav")
os.remove("sounds/tune.wav")
assert(status == 0 or status == true, "oggenc has failed")
