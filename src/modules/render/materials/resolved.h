/* How a surface is drawn, once a model's material, a material file and a `material` component have
 * each had their say. */
#ifndef RW_MODULES_RENDER_MATERIALS_RESOLVED_H
#define RW_MODULES_RENDER_MATERIALS_RESOLVED_H

#include "modules/render/materials/properties.h"
#include "modules/render/materials/shader_files.h"
#include "rowan/extend/images.h"
#include "rowan/extend/models.h"

typedef struct rw_resolved_material {
    rw_model_material material;
    const rw_image *images[RW_MAP_COUNT]; /* of its maps; NULL for one that it does not have */
    rw_uv_transform uv;                   /* comes before each map's own */
    const rw_shader *vertex, *fragment;   /* may be NULL */
    float shader_params[4];
    float outline_color[3], outline_size;
    const rw_material *file; /* what its material file gives; NULL if it has none */

    /* Both are NULL unless a component has changed it. */
    const struct rw_resolved_material *base;
    struct rw_record *record; /* that holds it */
} rw_resolved_material;

/* White and half matt. */
extern const rw_resolved_material rw_plain_material;

/* Of terrain. */
extern const rw_resolved_material rw_terrain_material;

/* An unlit checker, for what could not be loaded. */
const rw_resolved_material *rw_material_of_failure(void);

/* Changes what the component gives, `file` apart. It loads what that names. */
void rw_resolved_material_apply(rw_resolved_material *resolved, rw_engine *engine,
                                const rw_material *material);

/* Fills in what the component does not give, with the values of the resolved material beneath it.
 */
void rw_resolved_material_describe(const rw_resolved_material *resolved, rw_material *material);

/* One for each of the model's materials, with its images loaded. NULL when memory runs out.
 * They live until assets are next reloaded. */
const rw_resolved_material *rw_materials_of_model(rw_engine *engine, const rw_model_part *part);

#endif
