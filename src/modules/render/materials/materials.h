/* The `material` component, and material files, which hold the same properties. */
#ifndef RW_RENDER_MATERIALS_H
#define RW_RENDER_MATERIALS_H

#include "modules/render/looks.h"

/* Registers the component, and the formats of material and shader files. */
rw_status rw_materials_register(rw_engine *engine, rw_component *component);

/* NULL for no path. A file that fails is reported once, and gives the look of failure. It lives
 * until assets are next reloaded. */
const rw_look *rw_material_file_get(rw_engine *engine, const char *path);

/* Takes what `from` gives and `material` does not. Strings are borrowed. */
void rw_material_inherit(rw_material *material, const rw_material *from);

extern const rw_material rw_default_material;

#endif
