/* The `material` component, and material files, which hold the same properties. */
#ifndef RW_MODULES_RENDER_MATERIALS_MATERIALS_H
#define RW_MODULES_RENDER_MATERIALS_MATERIALS_H

#include "modules/render/materials/resolved.h"

/* Registers the component, and the formats of material and shader files. */
rw_status rw_materials_register(rw_engine *engine, rw_component *component);

/* NULL for no path. A file that fails is reported once, and gives the resolved material of failure.
 * It lives until assets are next reloaded. */
const rw_resolved_material *rw_material_file_get(rw_engine *engine, const char *path);

#endif
