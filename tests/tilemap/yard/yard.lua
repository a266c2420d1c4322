local yard = {}

---@param got number|vec2|vec3
---@param want number|vec2|vec3
---@param slack number?
function yard.near(got, want, slack)
  local gap = type(got) == "number" and math.abs(got - want) or distance(vec3(got), vec3(want))
  if gap > (slack or 1e-6) or gap ~= gap then
    error(tostring(got) .. " is not " .. tostring(want), 2)
  end
end

---@param first integer
---@param last integer
---@param row integer
---@param tile integer
---@param layer string?
function yard.fill(first, last, row, tile, layer)
  for column = first, last do
    tilemap.set(scene.find("Map"), layer or "Ground", column, row, tile)
  end
end

---@param at vec2
---@param body table
---@param collider table
---@return Node
function yard.body(at, body, collider)
  local node = scene.spawn({ name = "Body" })
  node.pos = vec3(at)
  node:add("body2d", body)
  node:add("collider2d", collider)
  return node
end

---@param x number
---@return number? height of the topmost thing there
function yard.height(x)
  local hit = raycast2d(vec2(x, 50), vec2(0, -1), 100)
  return hit and hit.point.y
end

return yard
