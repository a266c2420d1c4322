-- Writes binary glTF. Its meshes have no normals, so their faces are flat.

local ffi = require("ffi")
local files = require("files")
local maths = require("maths")
local Shape = require("shape")

---@class Part: Shape[]
---@field name string
---@field parent string? an earlier part
---@field at number[]? within the parent
---@field glow Shape? drawn unlit

---@class Clip
---@field name string
---@field seconds number
---@field pose fun(phase: number): table<string, Pose> by part, as phase goes from 0 to 2 pi

---@class Pose
---@field x number? radians about that axis; likewise `y` or `z`, but only one of them
---@field lift number?
---@field squash number? taller by this share, and thinner to match

local KEYS = 12
local NUMBER_TYPES = { float = 5126, uint16_t = 5123, uint8_t = 5121 }
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4 }

local function json(value)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value .. '"' or tostring(value)
  end
  local items = {}
  for key, item in pairs(value) do
    items[value[1] and key or #items + 1] = (value[1] and "" or json(key) .. ":") .. json(item)
  end
  if value[1] then
    return "[" .. table.concat(items, ",") .. "]"
  end
  table.sort(items)
  return "{" .. table.concat(items, ",") .. "}"
end

---@return integer index from 0
local function append(list, ...)
  for _, item in ipairs({ ... }) do
    list[#list + 1] = item
  end
  return #list - 1
end

local function pack(number_type, numbers)
  local array = ffi.new(number_type .. "[?]", #numbers, numbers)
  return ffi.string(array, ffi.sizeof(array))
end

local function padded(bytes, filler)
  return bytes .. filler:rep(-#bytes % 4)
end

---@return integer accessor
local function store(file, number_type, kind, numbers)
  local bytes, width = pack(number_type, numbers), WIDTHS[kind]
  local accessor =
    { componentType = NUMBER_TYPES[number_type], type = kind, count = #numbers / width }
  accessor.normalized = number_type == "uint8_t" or nil
  if number_type == "float" then
    accessor.min, accessor.max = {}, {}
    for index, number in ipairs(numbers) do
      local axis, stored = (index - 1) % width + 1, tonumber(ffi.new("float", number))
      accessor.min[axis] = math.min(accessor.min[axis] or stored, stored)
      accessor.max[axis] = math.max(accessor.max[axis] or stored, stored)
    end
  end
  local view = { buffer = 0, byteOffset = #file.bytes, byteLength = #bytes }
  accessor.bufferView = append(file.bufferViews, view)
  file.bytes = file.bytes .. padded(bytes, "\0")
  return append(file.accessors, accessor)
end

---@param shape Shape
local function primitive(file, shape, material)
  local positions, colors = {}, {}
  for _, point in ipairs(shape.points) do
    append(positions, unpack(point, 1, 3))
    for _, channel in ipairs({ maths.channels(point[4]) }) do
      append(colors, 255 * channel ^ 2.2 + 0.5)
    end
    append(colors, 255)
  end
  local attributes = { POSITION = store(file, "float", "VEC3", positions) }
  attributes.COLOR_0 = store(file, "uint8_t", "VEC4", colors)
  local indices = store(file, "uint16_t", "SCALAR", shape.corners)
  return { attributes = attributes, indices = indices, material = material }
end

---@param clip Clip
---@param parts Part[]
local function animation(file, clip, parts)
  local times, made = {}, { name = clip.name, samplers = {}, channels = {} }
  for key = 0, KEYS do
    append(times, clip.seconds * key / KEYS)
  end
  local input = store(file, "float", "SCALAR", times)
  local function channel(node, path, kind, numbers)
    local sampler = { input = input, output = store(file, "float", kind, numbers) }
    local target = { node = node, path = path }
    append(made.channels, { sampler = append(made.samplers, sampler), target = target })
  end
  for number, part in ipairs(parts) do
    local places, turns, sizes, at = {}, {}, {}, part.at or { 0, 0, 0 }
    for key = 0, KEYS do
      local pose = clip.pose(2 * math.pi * key / KEYS)[part.name] or {}
      local x, y, z, tall = pose.x or 0, pose.y or 0, pose.z or 0, 1 + (pose.squash or 0)
      append(places, at[1], at[2] + (pose.lift or 0), at[3])
      append(turns, math.sin(x / 2), math.sin(y / 2), math.sin(z / 2), math.cos((x + y + z) / 2))
      append(sizes, tall ^ -0.5, tall, tall ^ -0.5)
    end
    channel(number - 1, "translation", "VEC3", places)
    channel(number - 1, "rotation", "VEC4", turns)
    channel(number - 1, "scale", "VEC3", sizes)
  end
  return made
end

---@param name string
---@param parts Part[]
---@param clips Clip[]?
return function(name, parts, clips)
  local file = { bytes = "", bufferViews = {}, accessors = {}, meshes = {}, nodes = {} }
  local roots, nodes = {}, {}
  for _, part in ipairs(parts) do
    local primitives = { primitive(file, Shape.join(part), 0) }
    primitives[2] = part.glow and primitive(file, part.glow, 1)
    local mesh = append(file.meshes, { primitives = primitives })
    nodes[part.name] = { name = part.name, mesh = mesh, translation = part.at }
    local parent = nodes[part.parent]
    if parent then
      parent.children = parent.children or {}
    end
    append(parent and parent.children or roots, append(file.nodes, nodes[part.name]))
  end
  for index, clip in ipairs(clips or {}) do
    file.animations = file.animations or {}
    file.animations[index] = animation(file, clip, parts)
  end

  local bytes, matt = file.bytes, { metallicFactor = 0, roughnessFactor = 0.8 }
  file.bytes, file.buffers = nil, { { byteLength = #bytes } }
  file.asset, file.scene, file.scenes = { version = "2.0" }, 0, { { nodes = roots } }
  file.materials =
    { { pbrMetallicRoughness = matt }, { extensions = { KHR_materials_unlit = {} } } }
  file.extensionsUsed = { "KHR_materials_unlit" }
  local text = padded(json(file), " ")
  local header = "glTF" .. pack("uint32_t", { 2, 28 + #text + #bytes, #text }) .. "JSON"
  local body = text .. pack("uint32_t", { #bytes }) .. "BIN\0" .. bytes
  files.write("models/" .. name .. ".glb", header .. body)
end
