-- Listens to the JIT compiler, and notes why an update hook stays in the interpreter.
--
-- LuaJIT's numbers for its instructions and its reasons change between versions, and its own table
-- of them is a file that a game may lack. So instructions are known by samples.

local bit = require("bit")
local errors = require("errors")
local native = require("native")
local util = require("jit.util")

---@class Slowness
---@field file File? whose hook is running
---@field hook string?
local slowness = {}

-- A path that is seldom taken may fail once or twice.
local FAILURES_WORTH_A_NOTE = 3

local CALL = "it calls a function that the JIT has to leave compiled code for"
local SIZE = "it is too long, or calls too deep, for the JIT to compile in one piece"

---The first reasons of LuaJIT's list, which have kept their numbers.
---@type table<integer, string>
local by_number = { [2] = SIZE, [3] = SIZE, [4] = SIZE }

---@param fn function
---@param position integer
---@return integer? opcode
local function instruction_at(fn, position)
  local instruction = util.funcbc(fn, position)
  return instruction and bit.band(instruction, 255)
end

---@param source string
---@param position integer
---@return integer
local function sample(source, position)
  return assert(instruction_at(assert(loadstring(source)), position))
end

---@type table<integer, string>
local by_instruction = {
  [sample("local a = ...", 1)] = "it passes on `...` in a way that the JIT cannot follow",
}

---For each file and hook, how often each reason has come up; true once one has been noted.
---@type table<File, table<string, table<string, integer>|true>>
local failures = setmetatable({}, { __mode = "k" })

---@param reason string
---@param weight integer
---@param fn function where the compiler stopped, which may be the engine's own
---@param position integer
local function count_failure(reason, weight, fn, position)
  local file, hook = slowness.file, slowness.hook
  failures[file] = failures[file] or {}
  local counts = failures[file][hook] or {}
  if counts == true then
    return
  end
  counts[reason], failures[file][hook] = (counts[reason] or 0) + weight, counts
  if counts[reason] < FAILURES_WORTH_A_NOTE then
    return
  end
  local place, line = errors.script_of(fn), util.funcinfo(fn, position or 0).currentline
  if not place then
    place, line = errors.where()
  end
  if place then
    failures[file][hook] = true
    native.note_slow_hook(native.host, file.path, hook, place, line or 0, reason)
  end
end

---@param event string
---@param trace integer
---@param fn function
---@param position integer
---@param code any of an abort: a number, or what was thrown
---@param detail any
local function hear(event, trace, fn, position, code, detail)
  if event == "abort" then
    local reason = by_number[code]
      or type(detail) == "function" and CALL
      or detail and detail == instruction_at(fn, position) and by_instruction[detail]
    if reason then
      count_failure(reason, 1, fn, position)
    end
  elseif event == "stop" and util.traceinfo(trace).linktype == "stitch" then
    count_failure(CALL, FAILURES_WORTH_A_NOTE, hear, 0)
  end
end

jit.attach(function(...)
  if slowness.file then
    pcall(hear, ...)
  end
end, "trace")

---For a file that is about to run afresh.
---@param file File
function slowness.forget(file)
  failures[file] = nil
  native.rw_profile_forget_slow_hooks(native.engine, file.path)
end

return slowness
