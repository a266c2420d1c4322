/* What a record says, whichever of the many spellings it uses: a flat list of keys in one spelling,
 * each pointing at the value that stands for it. Editing, comparing and converting all work on
 * this.
 *
 *   position   light   light.intensity   script.door   script.door.params.speed
 *
 * A part of a key that holds a dot or a quote is quoted. */
#ifndef RW_AUTHORING_DOCUMENT_FIELDS_H
#define RW_AUTHORING_DOCUMENT_FIELDS_H

#include "core/scene/library.h"
#include "core/text/parse.h"

enum {
    RW_MAX_KEY_PARTS = 8,
};

typedef enum rw_field_kind {
    RW_FIELD_PLACING, /* id, parent, prefab */
    RW_FIELD_NODE_KEY,
    RW_FIELD_PROPERTY, /* also `enabled`, and a script's `source` */
    RW_FIELD_PARAM,
    RW_FIELD_UNKNOWN,
    /* The rest hold other fields, which follow them. */
    RW_FIELD_COMPONENT,
    RW_FIELD_SCRIPTS,
    RW_FIELD_SCRIPT,
    RW_FIELD_PARAMS,
    RW_FIELD_UNKNOWN_TABLE,
} rw_field_kind;

typedef struct rw_field {
    rw_field_kind kind;
    const char *target; /* of an override: a node of the prefab, or "" for its root; else NULL */
    const char *key;
    const char *name; /* within its holder */
    uint32_t holder;  /* that field's index plus 1, or 0 */

    rw_value *value;
    rw_value *container;     /* NULL where `value` is the holder's own, as in `shape = "ball"` */
    const rw_value *meaning; /* `value`, but "ball" for `Ball(radius: 1)`, and the like */
    rw_value *table;         /* of a holder: where its fields are, unless it has a short form */

    const rw_schema *schema;     /* of a component, and of its properties */
    const rw_property *property; /* also of a script's source and of a prefab, which are assets */
    const char *script;          /* the source of the script that it is part of, if known */
} rw_field;

typedef enum rw_subject {
    RW_SUBJECT_NODE,
    RW_SUBJECT_SCENE, /* a scene's top-level keys, without its nodes */
    RW_SUBJECT_DATA,  /* any other file */
} rw_subject;

/* Fill in the first five. Memory that runs out is noted in the arena. */
typedef struct rw_fields {
    const rw_library *library;
    rw_arena *arena;
    rw_syntax syntax;
    rw_subject subject;
    rw_value *record;
    rw_field *items; /* in the arena */
    uint32_t count, capacity;
} rw_fields;

/* Lists the record's fields afresh, in the order in which they apply. False without memory. */
bool rw_fields_list(rw_fields *fields);

static inline bool rw_field_holds(const rw_field *field) {
    return field->kind >= RW_FIELD_COMPONENT;
}

/* The outermost of a field's holders, or the field itself. */
static inline const rw_field *rw_field_top(const rw_fields *fields, const rw_field *field) {
    while (field->holder)
        field = &fields->items[field->holder - 1];
    return field;
}

bool rw_same_target(const char *first, const char *second);

/* Whether `key` lies within `outer`, as `light.color` does within `light`. */
bool rw_key_is_within(const char *key, const char *outer);

bool rw_key_is_rotation(const char *key);

/* The field that decides this key, which is the last; or NULL. */
rw_field *rw_fields_find(const rw_fields *fields, const char *target, const char *key);

/* These two change `record`, keeping whatever spelling it has, and list it again.
 * `value` is copied, and may be from either syntax. False if the key lies within something that
 * cannot hold it, or is not there to be removed. */
bool rw_fields_set(rw_fields *fields, const char *target, const char *key, const rw_value *value);
bool rw_fields_unset(rw_fields *fields, const char *target, const char *key);

/* `Collider(kind: Character)` also says `body = "character"`. This has the record say the two
 * apart, where one of them is `component`, or everywhere if that is NULL. */
void rw_fields_part_companions(rw_fields *fields, const char *component);

/* Keys. Each of these gives NULL, or 0, when memory runs out. */

/* `outer` may be NULL. */
const char *rw_key_join(rw_arena *arena, const char *outer, const char *name);

/* 0 also for a malformed key. */
size_t rw_key_split(rw_arena *arena, const char *key, const char *parts[RW_MAX_KEY_PARTS]);

/* The one spelling of a key as a person has typed it: `Transform.pos` is `position`. */
const char *rw_key_tidy(const rw_fields *fields, const char *typed);

/* The one spelling of a node's own key, such as `position` for `pos`; NULL if it is none. */
const char *rw_node_key(const char *name);
bool rw_is_transform_key(const char *key);

/* The component that this subject may have under that name, `script` included; or NULL. */
const rw_schema *rw_fields_schema(const rw_fields *fields, const char *name);
bool rw_is_script_schema(const rw_fields *fields, const rw_schema *schema);

/* `MeshRenderer` as `mesh_renderer`, and the other way. */
const char *rw_snake_case(rw_arena *arena, const char *name);
const char *rw_camel_case(rw_arena *arena, const char *name);

/* The built prefab of a record that is an instance, or NULL. */
const rw_prefab *rw_prefab_of_fields(const rw_fields *fields);

#endif
