-- What tools ask of a script file, outside any game.

local errors = require("errors")
local files = require("files")
local guard = require("guard")
local handles = require("handles")
local native = require("native")
local owners = require("owners")

local inspection = {}

---@param id integer
function inspection.check(id)
  local fault = files.code(files.by_id(id)).fault
  if fault then
    errors.report_once(fault)
  end
end

---A file that fails on the root may well work on its own node, and has usually said its defaults
---by then.
---@param id integer
---@return table?
function inspection.defaults(id)
  local file = files.by_id(id)
  local code = files.compile(file)
  if not code.make then
    return nil
  end
  local environment = { self = handles.at(native.ROOT_SLOT), params = {} }
  local owner = owners.create(file)
  local is_fine = guard.run(owner, files.closure(code, environment))
  owners.release(owner)
  local defaults = rawget(environment, "defaults")
  return type(defaults) == "table" and defaults or is_fine and {} or nil
end

return inspection
