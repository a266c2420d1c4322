-- A gameplay test: a file that runs as one long task, at the end of each frame and in real time.

local files = require("files")
local guard = require("guard")
local native = require("native")
local owners = require("owners")

local test = {}

---@type Owner?, (function|thread)?, number
local owner, task, due = nil, nil, 0

---@param path string
function test.start(path)
  local file = files.from_command_line(path)
  local code = files.code(file)
  owner = owners.create(file)
  owner.is_test = true
  if code.make then
    task = files.closure(code, {})
  else
    owners.fail(code.fault, owner)
  end
end

---@return boolean goes_on
function test.step()
  local now = native.time.real_now
  if not task or now + native.TIMER_SLACK < due then
    return task ~= nil
  end
  local outcome, detail = guard.run_task(owner, task)
  task = type(outcome) == "thread" and outcome or nil
  if task then
    due = now + detail
  elseif not outcome then
    owners.fail(detail, owner)
  end
  return task ~= nil
end

return test
