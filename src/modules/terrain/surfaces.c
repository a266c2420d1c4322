/* The height of terrains in the world. */
#include "core/base/maths.h"
#include "modules/terrain/state.h"
#include "modules/terrain/terrain.h"
#include "rowan/extend/geometry.h"

/* As a share of a terrain's size. */
static const double edge_tolerance = 1e-6;

typedef struct gathering {
    rw_terrains *terrains;
    bool failed;
} gathering;

static rw_surface surface_of(const rw_terrains *terrains, rw_node node, const rw_terrain *terrain) {
    rw_transform placed = rw_geometry_field_placement(terrains->world, node);
    double angle = 2 * atan2((double)placed.rotation.y, (double)placed.rotation.w);
    return (rw_surface){.heights = rw_heights_get(terrains->engine, terrain->heights),
                        .centre = placed.position,
                        .size = {terrain->size.x * placed.scale.x, terrain->height * placed.scale.y,
                                 terrain->size.y * placed.scale.z},
                        .cosine = cos(angle),
                        .sine = sin(angle)};
}

static bool has_area(const rw_surface *surface) {
    return surface->size.x > 0 && surface->size.z > 0 && rw_vec3_is_finite(surface->size) &&
           rw_vec3_is_finite(surface->centre);
}

static void gather_batch(rw_world *world, const rw_batch *batch, void *user) {
    (void)world;
    gathering *work = user;
    rw_terrains *terrains = work->terrains;
    const rw_terrain *column = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count && !work->failed; row++) {
        rw_surface surface = surface_of(terrains, batch->nodes.items[row], &column[row]);
        if (has_area(&surface))
            work->failed = !rw_array_push(terrains->allocator, &terrains->surfaces, surface);
    }
}

rw_status rw_surfaces_gather(rw_terrains *terrains) {
    gathering work = {.terrains = terrains};
    terrains->surfaces.count = 0;
    rw_status status = rw_query_each(terrains->query, gather_batch, &work);
    return work.failed ? RW_NO_MEMORY : status;
}

/* `across` and `along` run from 0 to 1 over the whole grid. */
static double sample(const rw_heights *heights, double across, double along) {
    double x = across * (heights->columns - 1);
    double z = along * (heights->rows - 1);
    double column = fmin(floor(x), heights->columns - 2);
    double row = fmin(floor(z), heights->rows - 2);
    const float *near = heights->items + (size_t)row * heights->columns + (size_t)column;
    const float *far = near + heights->columns;
    x -= column;
    z -= row;
    if (x + z <= 1)
        return near[0] * (1 - x - z) + near[1] * x + far[0] * z;
    return far[1] * (x + z - 1) + far[0] * (1 - x) + near[1] * (1 - z);
}

static double within(double offset, double size) {
    return rw_clamp(offset, -size / 2, size / 2);
}

rw_vec3 rw_surface_nearest(const rw_surface *surface, double x, double z) {
    rw_vec3 offset = rw_vec3_subtract((rw_vec3){x, 0, z}, surface->centre);
    rw_vec2 local = {surface->cosine * offset.x - surface->sine * offset.z,
                     surface->sine * offset.x + surface->cosine * offset.z};
    rw_vec2 kept = {within(local.x, surface->size.x), within(local.y, surface->size.z)};
    double share =
        sample(surface->heights, kept.x / surface->size.x + 0.5, kept.y / surface->size.z + 0.5);
    double y = surface->centre.y + share * surface->size.y;
    if (kept.x == local.x && kept.y == local.y)
        return (rw_vec3){x, y, z};
    return (rw_vec3){surface->centre.x + surface->cosine * kept.x + surface->sine * kept.y, y,
                     surface->centre.z - surface->sine * kept.x + surface->cosine * kept.y};
}

bool rw_surface_covers(const rw_surface *surface, rw_vec3 nearest, double x, double z) {
    double tolerance = edge_tolerance * fmax(surface->size.x, surface->size.z);
    return hypot(nearest.x - x, nearest.z - z) <= tolerance;
}

rw_status rw_terrain_height(rw_engine *engine, double x, double z, double *height) {
    rw_terrains *terrains = rw_engine_plugin_state(engine, &rw_terrain_plugin);
    if (!terrains || !height || !isfinite(x) || !isfinite(z))
        return RW_INVALID;
    rw_status status = rw_surfaces_gather(terrains);
    if (status != RW_OK)
        return status;
    double highest = -INFINITY;
    for (uint32_t i = 0; i < terrains->surfaces.count; i++) {
        const rw_surface *surface = &terrains->surfaces.items[i];
        rw_vec3 nearest = rw_surface_nearest(surface, x, z);
        if (rw_surface_covers(surface, nearest, x, z))
            highest = fmax(highest, nearest.y);
    }
    if (isinf(highest))
        return RW_NOT_FOUND;
    *height = highest;
    return RW_OK;
}
