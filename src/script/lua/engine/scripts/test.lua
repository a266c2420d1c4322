-- A gameplay test: a file that runs as one long task, at the end of each frame and in real time.

local files = require("files")
local guard = require("guard")
local native = require("native")
local owners = require("owners")

local test = {}

---@type Owner?, (function|thread)?
local owner, task

---@param id integer
function test.start(id)
  local file = files.by_id(id)
  local code = files.code(file)
  owner = owners.create(file)
  owner.is_test = true
  if code.make then
    task = files.closure(code, {})
  else
    owners.fail(code.fault, owner)
  end
end

---Makes the seconds that it now waits the result of the engine's call.
---@return boolean goes_on
function test.resume()
  if not task then
    return false
  end
  local outcome, detail = guard.run_task(owner, task)
  task = type(outcome) == "thread" and outcome or nil
  if task then
    native.call.result.x = detail
  elseif not outcome then
    owners.fail(detail, owner)
  end
  return task ~= nil
end

return test
