/* Reads any component by name, so that the editor needs no plugin's headers for it. */
#ifndef RW_EDITOR_PROPERTIES_H
#define RW_EDITOR_PROPERTIES_H

#include "editor/state.h"

/* In the frame's arena; NULL if the node has no such component. */
rw_value *rw_property_of(rw_editor *editor, rw_node node, const char *component, const char *name);
double rw_number_of(rw_editor *editor, rw_node node, const char *component, const char *name);
const char *rw_text_of(rw_editor *editor, rw_node node, const char *component, const char *name);
rw_vec3 rw_vector_of(rw_editor *editor, rw_node node, const char *component, const char *name);
bool rw_has_component(const rw_editor *editor, rw_node node, const char *component);
rw_vec3 rw_value_vector(const rw_value *value);
rw_value *rw_member_at(const rw_value *list, size_t index); /* NULL past the last */

#endif
