local probe = {}

---Prints where each of the named widgets lies, to a hundredth of a pixel.
---@param ... string
function probe.show(...)
  for _, name in ipairs({ ... }) do
    local rect, numbers = scene.widget_rect(scene.find(name)), {}
    for index, key in ipairs({ "x", "y", "width", "height" }) do
      numbers[index] = math.floor(rect[key] * 100 + 0.5) / 100
    end
    print(name .. " " .. table.concat(numbers, " "))
  end
end

---@param ... string keys, which are pressed and let go one after another
function probe.tap(...)
  for _, key in ipairs({ ... }) do
    input.press(key)
    wait()
    input.release(key)
    wait()
  end
end

---@param x number
---@param y number
function probe.click(x, y)
  input.point_at(x, y)
  probe.tap("mouse_left")
end

---@return string names of the active widgets that have the focus
function probe.focus()
  local names = {}
  for _, node in ipairs(find_tagged("b")) do
    names[#names + 1] = node:get("widget").focused and node:name() or nil
  end
  return table.concat(names, " ")
end

return probe
