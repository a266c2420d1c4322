-- The effects and the tune, on a harp, a flute, a drum and the wind.

local files = require("files")
local maths = require("maths")

local RATE, TURN = 22050, 2 * math.pi

---An instrument gives a sample from the cycles so far, and the share of the note that has passed.
---@alias Instrument fun(cycles: number, share: number): number

---@type Instrument
local function harp(cycles, share)
  return math.sin(TURN * cycles + 1.6 * (1 - share) ^ 6 * math.sin(TURN * cycles)) * (1 - share) ^ 3
end

---@type Instrument
local function flute(cycles, share)
  local angle = TURN * cycles + 0.7 * share * math.sin(cycles / 14)
  return (math.sin(angle) + 0.2 * math.sin(2 * angle))
    * maths.step(0, 0.12, share)
    * maths.step(1, 0.5, share)
end

---@type Instrument
local function drum(cycles, share)
  return math.sin(TURN * cycles) * (1 - share) ^ 2
end

---@type Instrument
local function wind(cycles, share)
  return maths.noise(2 * cycles, 0) * maths.step(0, 0.15, share) * (1 - share) ^ 2
end

---@type number[]
local track

---@param seconds number
local function begin(seconds)
  track = {}
  for index = 1, math.floor(seconds * RATE) do
    track[index] = 0
  end
end

---What runs past the end comes round to the start, so that the tune loops.
---@param instrument Instrument
---@param note number as in MIDI
---@param slide number? semitones, over its length
local function play(instrument, at, seconds, volume, note, slide)
  local cycles, count = 0, math.floor(seconds * RATE)
  for sample = 0, count - 1 do
    local share, index = sample / count, (math.floor(at * RATE) + sample) % #track + 1
    cycles = cycles + 440 * 2 ^ ((note + (slide or 0) * share - 69) / 12) / RATE
    track[index] = track[index] + volume * math.min(sample / 40, 1) * instrument(cycles, share)
  end
end

local function finish(name)
  local path = "sounds/" .. name .. ".wav"
  files.write_wav(path, RATE, track)
  local status = os.execute("oggenc --quiet --quality 0 --serial 1 " .. path)
  os.remove(path)
  assert(status == 0 or status == true, "oggenc has failed")
end

---@return table[] notes
local function strum(gap, seconds, pitches)
  local notes = {}
  for index, pitch in ipairs(pitches) do
    notes[index] = { harp, (index - 1) * gap, seconds, 0.25, pitch }
  end
  return notes
end

for name, notes in pairs({
  click = { { harp, 0, 0.15, 0.4, 81 } },
  shoot = { { harp, 0, 0.14, 0.25, 52, -5 }, { wind, 0, 0.16, 0.25, 104, -14 } },
  hit = { { drum, 0, 0.1, 0.5, 58, -16 }, { wind, 0, 0.05, 0.3, 95 } },
  pop = { { drum, 0, 0.16, 0.5, 55, 22 }, { wind, 0, 0.25, 0.3, 88, -20 } },
  hurt = { { harp, 0, 0.4, 0.5, 57, -14 }, { drum, 0, 0.25, 0.4, 43, -10 } },
  kindle = {
    { wind, 0, 1.3, 0.5, 66, 18 },
    { flute, 0.1, 1.2, 0.2, 50 },
    { flute, 0.4, 1.1, 0.2, 57 },
  },
  heal = strum(0.06, 0.4, { 74, 81, 86 }),
  cleared = strum(0.1, 0.8, { 62, 69, 74, 76 }),
  won = strum(0.13, 1.4, { 50, 57, 62, 66, 69, 74, 78, 81, 86 }),
  lost = strum(0.3, 1.4, { 69, 65, 62, 61, 50 }),
}) do
  local seconds = 0
  for _, note in ipairs(notes) do
    seconds = math.max(seconds, note[2] + note[3])
  end
  begin(seconds + 0.01)
  for _, note in ipairs(notes) do
    play(unpack(note))
  end
  finish(name)
end

-- A jig in D Dorian. Each bar has the root and the third of its chord, and six quavers, of which
-- 0 holds the note before.
local QUAVER = 0.23
local BARS = {
  { 50, 3, { 74, 0, 0, 77, 0, 79 } },
  { 50, 3, { 81, 0, 0, 0, 79, 77 } },
  { 48, 4, { 76, 0, 72, 76, 0, 79 } },
  { 45, 3, { 76, 0, 0, 69, 0, 0 } },
  { 50, 3, { 74, 0, 0, 77, 0, 81 } },
  { 43, 4, { 83, 0, 0, 81, 0, 79 } },
  { 48, 4, { 79, 77, 76, 72, 0, 76 } },
  { 50, 3, { 74, 0, 0, 0, 0, 0 } },
  { 41, 4, { 84, 0, 0, 81, 0, 77 } },
  { 48, 4, { 79, 0, 76, 79, 0, 84 } },
  { 43, 4, { 83, 0, 79, 74, 0, 79 } },
  { 45, 3, { 81, 0, 0, 0, 0, 76 } },
  { 41, 4, { 77, 79, 81, 84, 0, 81 } },
  { 43, 4, { 83, 0, 81, 79, 0, 74 } },
  { 45, 3, { 76, 0, 77, 76, 0, 72 } },
  { 50, 3, { 74, 0, 0, 0, 0, 0 } },
}

begin(#BARS * 6 * QUAVER)
for bar, contents in ipairs(BARS) do
  local root, third, melody = unpack(contents)
  for beat, rise in ipairs({ 0, 7, 12, 12 + third, 19, 12 }) do
    local at, held = ((bar - 1) * 6 + beat - 1) * QUAVER, 1
    while melody[beat + held] == 0 do
      held = held + 1
    end
    play(harp, at, 1.1, 0.16, root + rise)
    if melody[beat] > 0 then
      play(flute, at, QUAVER * (held + 0.3), 0.15, melody[beat])
      play(flute, at + 1.5 * QUAVER, QUAVER * (held + 0.3), 0.03, melody[beat])
    end
    if beat % 3 == 1 then
      play(drum, at, 0.2, beat == 1 and 0.25 or 0.12, 43, -10)
    end
  end
end
finish("tune")
