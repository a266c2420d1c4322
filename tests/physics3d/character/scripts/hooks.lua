-- Calls the functions that a test has put in the node's state.

local function call(hook, dt)
  if self.state[hook] then
    self.state[hook](self, dt)
  end
end

function on_update(dt)
  call("update", dt)
end

function on_fixed_update(dt)
  call("tick", dt)
end

function on_late_update(dt)
  call("late", dt)
end
