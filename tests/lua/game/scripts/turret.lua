defaults = {
  barrel = { type = "node" },
  range = { type = "float", default = 1, min = 0 },
  mode = { type = "enum", options = { "idle", "angry" }, default = "idle" },
  aim = vec3(0, 0, 1),
  armed = true,
  label = "turret",
}

function settings()
  return params
end
