/* Reads the members of one table of an effect file. A fault is reported, marks the job as reported,
 * and leaves the result as it was; and so does a member that is absent, without the report. */
#ifndef RW_MODULES_PARTICLES_FIELDS_H
#define RW_MODULES_PARTICLES_FIELDS_H

#include "rowan/extend/asset_tables.h"

enum {
    RW_MOST_FIELDS = 40,
};

typedef struct rw_effect_fields {
    rw_asset_table *file;
    const rw_value *table; /* NULL if it has no members */
    bool *is_out_of_memory;
    const char *asked[RW_MOST_FIELDS];
    size_t asked_count;
} rw_effect_fields;

/* Those of another value in the same file: a table, `Name(table)`, a bare name, or NULL. */
rw_effect_fields rw_effect_fields_of(const rw_effect_fields *outer, const rw_value *value,
                                     const char *subject);

/* Warns of each member that nothing has asked for. */
void rw_effect_fields_close(const rw_effect_fields *fields);

/* NULL if it is absent or None. */
const rw_value *rw_effect_field(rw_effect_fields *fields, const char *key);

void rw_effect_field_number(rw_effect_fields *fields, const char *key, double least, double most,
                            double *number);
void rw_effect_field_bool(rw_effect_fields *fields, const char *key, bool *flag);

/* The index of the value's name among `names`, which end with NULL; `otherwise` if there is none.
 * "a|b" gives one a second name. */
int rw_choice_of(const rw_effect_fields *fields, const rw_value *value, const char *subject,
                 const char *const *names, int otherwise);
int rw_effect_field_choice(rw_effect_fields *fields, const char *key, const char *const *names,
                           int otherwise);

/* The first item of a list, and how many there are. */
const rw_value *rw_effect_field_list(rw_effect_fields *fields, const char *key, uint32_t *count);

/* Zeroed room in the asset. NULL when memory runs out. */
void *rw_effect_fields_allocate(const rw_effect_fields *fields, size_t size);

#endif
