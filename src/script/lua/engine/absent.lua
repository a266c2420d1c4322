-- Why scripts lack parts of Lua's standard library, and what serves in their place.

local absent = {}

local NATIVE = "scripts run no native code; a native plugin can"
local ENVIRONMENT = "each script keeps its own globals; load(text, name, 't', env) takes others"
local FILES = "scripts reach no file but the project's modules; use require"

---@type table<string, string>
local reasons = {
  os = "a run must repeat, and not reach the system; use time.now, time.real_dt, timer or "
    .. "scene.quit, and math.random needs no seed",
  io = "scripts reach no files; use print, save.read and save.write, or require for data",
  debug = "it could undo the limits on scripts; errors show their stack, and print shows tables",
  package = "require looks only in the project's root and in scripts/, and saved modules reload",
  module = "it changes shared globals; return a table from the file",
  dofile = FILES,
  loadfile = FILES,
  getfenv = ENVIRONMENT,
  setfenv = ENVIRONMENT,
  ffi = NATIVE,
  jit = "the engine sets up the JIT; --stats names the hooks that it cannot compile",
  newproxy = "a finalizer would run at times that do not repeat; use a table and on_destroy",
  gcinfo = "it is obsolete; use collectgarbage('count')",
}

---@param name string?
---@return string hint such as "; Rowan leaves out 'io': ...", or ""
function absent.hint(name)
  local reason = reasons[name]
  return reason and string.format("; Rowan leaves out '%s': %s", name, reason) or ""
end

---These names are plain nils, so that a script can test for them. Only an error tells why.
---@param message string
---@return string
function absent.explain(message)
  local kind, name = string.match(
    string.sub(message, -64),
    "attempt to %a+ (%a*) ?'(%a+)' %(a nil value%)$"
  )
  return (kind == "field" or kind == "method") and message or message .. absent.hint(name)
end

return absent
