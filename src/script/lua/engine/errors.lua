-- Says where in a script something went wrong.

local absent = require("absent")
local ffi = require("ffi")
local native = require("native")

local getinfo, match = debug.getinfo, string.match

---@class Fault
---@field file string?
---@field line integer?
---@field column integer?
---@field message string
---@field is_fatal boolean? it stops every instance of the file, not just one
---@field is_distinct boolean? its line may have other faults, which its message tells it from
---@field frames Frame[]? of the call that has failed
---@field callers string? such as " (called from a.lua:3 in aim, a.lua:9)"

---@class Frame a function of the game's on a stack
---@field file string
---@field line integer
---@field name string?

local errors = {}

local DEEPEST_SEARCH = 1000
local MOST_CALLERS = 12

---From Lua's own name for a script, which is cut short, to the whole one.
---@type table<string, string>
local script_names = {}

---From what LuaJIT calls an FFI type, such as "struct 391", to its name in the API.
---@type table<string, string>
local type_names = {}

---@param chunk function
---@param name string
function errors.register_script(chunk, name)
  script_names[getinfo(chunk, "S").short_src] = name
end

---The script that a function is part of; nil for the engine's own.
---@param fn function
---@return string?
function errors.script_of(fn)
  return script_names[getinfo(fn, "S").short_src]
end

---@param ctype ffi.ctype*
---@param name string
function errors.register_type(ctype, name)
  type_names[match(tostring(ctype), "struct %d+")] = name
end

---The innermost line of a script on a thread's stack.
---@param thread thread?
---@return string? file
---@return integer? line
function errors.where(thread)
  for level = 0, DEEPEST_SEARCH do
    local frame = thread and getinfo(thread, level, "Sl") or not thread and getinfo(level, "Sl")
    if not frame then
      break
    end
    local file = script_names[frame.short_src]
    if file then
      return file, frame.currentline > 0 and frame.currentline or frame.linedefined
    end
  end
  return nil, nil
end

---@param info debuginfo?
---@return boolean
local function is_of_game(info)
  return info ~= nil and info.currentline > 0 and not match(info.short_src, "^rowan/")
end

---@return function? innermost of the game's that is running on this thread
function errors.innermost_function()
  for level = 2, DEEPEST_SEARCH do
    local info = getinfo(level, "Slf")
    if not info or is_of_game(info) then
      return info and info.func
    end
  end
  return nil
end

---Appends the game's functions on a thread's stack, from the innermost.
---@param thread thread
---@param frames Frame[]?
---@return Frame[]
function errors.frames(thread, frames)
  frames = frames or {}
  local info = getinfo(thread, 0, "Sln")
  for level = 1, DEEPEST_SEARCH do
    local caller = getinfo(thread, level, "Sln")
    if is_of_game(info) then
      frames[#frames + 1] = {
        file = script_names[info.short_src] or info.short_src,
        line = info.currentline,
        -- A function's name is what its caller knows it by.
        name = is_of_game(caller) and info.name or nil,
      }
    end
    if not caller then
      break
    end
    info = caller
  end
  return frames
end

---An error that is on its way from one thread to the next, with the frames that it has left.
---@type {thrown: any, frames: Frame[]?}?
local passing

---@param thrown any
---@param frames Frame[]?
function errors.rethrow(thrown, frames)
  local inner = passing and rawequal(passing.thrown, thrown) and passing.frames or {}
  frames = frames or {}
  passing = { thrown = thrown, frames = table.move(frames, 1, #frames, #inner + 1, inner) }
  error(thrown, 0)
end

---@param frames Frame[]
---@param first integer
---@return string
local function list_callers(frames, first)
  local places, index = {}, first
  while frames[index] and #places < MOST_CALLERS do
    local frame, start = frames[index], index
    repeat
      index = index + 1
    until not frames[index] or frames[index].line ~= frame.line or frames[index].file ~= frame.file
    places[#places + 1] = string.format("%s:%d", frame.file, frame.line)
      .. (frame.name and " in " .. frame.name or "")
      .. (index - start > 1 and string.format(" %d times", index - start) or "")
  end
  places[#places + 1] = frames[index] and "..."
  return places[1] and " (called from " .. table.concat(places, ", ") .. ")" or ""
end

---Gives a fault the frames that lead to its line.
---@param fault Fault
---@param thrown any
---@param threads thread[] the one that has died, and then those that wait for it
function errors.trace(fault, thrown, threads)
  local inner = passing and rawequal(passing.thrown, thrown) and passing.frames or nil
  passing, fault.frames = nil, errors.frames(threads[1], inner)
  local frames, first = table.move(fault.frames, 1, #fault.frames, 1, {}), 1
  for index = #frames, 1, -1 do
    first = frames[index].file == fault.file and frames[index].line == fault.line and index + 1
      or first
  end
  for index = 2, #threads do
    errors.frames(threads[index], frames)
  end
  fault.callers = list_callers(frames, first)
end

---Raises an error at the line of the script that has called the engine.
---@param format string
---@param ... any
function errors.raise(format, ...)
  local message = string.format(format, ...)
  local file, line = errors.where()
  error(file and file .. ":" .. line .. ": " .. message or message, 0)
end

---A caught message names the script's line in the place of one of the engine's own.
---@param thrown any
---@return any
function errors.relocate(thrown)
  passing = nil
  if type(thrown) ~= "string" then
    return thrown
  end
  thrown = absent.explain(thrown)
  local rest = match(thrown, "^rowan/[%w_.]+:%d+: (.*)$")
  if not rest then
    return thrown
  end
  local file, line = errors.where()
  return file and file .. ":" .. line .. ": " .. rest or rest
end

---@param typed string
---@param ... table<string, any> tables whose keys are the valid names
---@return string hint such as "; did you mean 'pos'?"
function errors.hint(typed, ...)
  local names = {}
  for _, valid in ipairs({ ... }) do
    for name in pairs(valid) do
      -- Of the two spellings of a name, the one in snake_case.
      names[#names + 1] = not match(name, "%u") and name or nil
    end
  end
  table.sort(names)
  return ffi.string(native.spelling_hint(native.host, typed, table.concat(names, "\0") .. "\0"))
end

---Gives a fault that has no place that of a script's function.
---@param fault Fault
---@param culprit any
function errors.blame(fault, culprit)
  local definition = not fault.file and type(culprit) == "function" and getinfo(culprit, "S")
  if definition then
    fault.file, fault.line = script_names[definition.short_src], definition.linedefined
  end
end

---@param thrown any
---@return string
local function describe(thrown)
  if type(thrown) == "string" or type(thrown) == "number" then
    return tostring(thrown)
  end
  -- Its __tostring would be script code, run outside any limit.
  local message = type(thrown) == "table" and rawget(thrown, "message")
  return type(message) == "string" and message or "an error whose value is a " .. type(thrown)
end

---@param thread thread one that has died
---@param thrown any
---@return Fault
function errors.explain(thread, thrown)
  local message = describe(thrown)
  local file, line = errors.where(thread)
  local named, number, rest = match(string.sub(message, 1, 4096), "^([^\n]-):(%d+): (.*)$")
  if named and (script_names[named] or errors.is_script(named)) then
    file, line, message = script_names[named] or named, tonumber(number), rest
  elseif named and match(named, "^rowan/") then
    message = rest
  end
  if message == "attempt to write to constant location" then
    message = "vectors and rotations are immutable: make a new one, as in vec3(1, v.y, v.z)"
  end
  message = absent.explain((string.gsub(message, "struct %d+", type_names)))
  return { file = file, line = line, message = message }
end

---@param name string
---@return boolean
function errors.is_script(name)
  for _, known in pairs(script_names) do
    if known == name then
      return true
    end
  end
  return false
end

---Reports a fault, unless one has been reported for that line already: see rw_host_report.
---@param fault Fault
---@param subject string? such as "node 'Crate'"
---@param severity "warning"|"uncounted"|nil
function errors.report_once(fault, subject, severity)
  native.report(
    native.host,
    severity ~= "warning",
    fault.file,
    fault.line or 0,
    fault.column or 0,
    (subject and subject .. ": " or "") .. fault.message .. (fault.callers or ""),
    fault.is_distinct == true,
    severity ~= "uncounted"
  )
end

---Acts on the status, other than 0, of an operation or of a function of the bridge.
---@param status integer
---@param name string? what the script has called
function errors.handle_status(status, name)
  local call = native.call
  local has_message = call.message ~= nil
  local message = ffi.string(has_message and call.message or native.rw_status_text(status))
  call.message = nil
  message = name and name .. ": " .. message or message
  if status ~= native.CALL_WARNS and status ~= native.CALL_COMPLAINS then
    errors.raise("%s", message)
  end
  local file, line = errors.where()
  local is_warning = status == native.CALL_WARNS
  local fault = { file = file, line = line, message = message, is_distinct = not is_warning }
  errors.report_once(fault, nil, is_warning and "warning" or nil)
end

return errors
