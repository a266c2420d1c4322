/* The properties of the `material` component, which material files have too. */
#ifndef RW_MODULES_RENDER_MATERIALS_PROPERTIES_H
#define RW_MODULES_RENDER_MATERIALS_PROPERTIES_H

#include "rowan/render.h"

/* Without callbacks. */
rw_component_def rw_material_def(void);

/* Takes what `from` gives and `material` does not. Strings are borrowed. */
void rw_material_inherit(rw_material *material, const rw_material *from);

extern const rw_material rw_default_material;

#endif
