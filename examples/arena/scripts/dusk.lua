-- The sun sinks a little further with each beacon.

local lighting, match, sea = scene.lighting, self:get("match"), scene.find("Sea"):get("material")
local sun, ambient = lighting.directional_intensity, lighting.ambient_intensity
local dusk = 0

function on_update(dt)
  local wanted = (match.beacons / 3) ^ 2
  if dusk < wanted then
    dusk = math.min(dusk + 0.1 * dt, wanted)
    lighting.directional_intensity = sun * (1 - 0.65 * dusk)
    lighting.directional_color = { 1, 0.86 - 0.1 * dusk, 0.66 }
    lighting.ambient_intensity = ambient * (1 - 0.25 * dusk)
    sea.shader_params = { dusk, 0, 0, 0 }
  end
end
