/* Reads a material file by the schema of the `material` component. */
#include "modules/render/materials/materials.h"

#include "core/base/spelling.h"
#include "rowan/extend/asset_tables.h"
#include "rowan/extend/engine.h"

#include <string.h>

enum {
    NEWEST_FORMAT = 1,
};

/* A copy of the table without `format`, and without `file`, which only the component has. */
static rw_value *properties_of(rw_asset_table *table, const rw_value *given) {
    rw_value *kept = rw_value_new(&table->scratch, RW_VALUE_TABLE);
    for (const rw_value *member = given->first; kept && member; member = member->next) {
        if (rw_same_name(member->key, "file"))
            rw_source_report(&table->source, RW_WARNING, member->key_start,
                             "a material file cannot start from another");
        else if (strcmp(member->key, "format") != 0 &&
                 !rw_value_append(kept, member->key,
                                  rw_arena_copy(&table->scratch, member, sizeof *member)))
            return NULL;
    }
    return kept;
}

static rw_status read_material(rw_asset_table *table, rw_resolved_material *resolved) {
    rw_engine *engine = table->job->engine;
    rw_arena *arena = table->job->arena;
    const rw_value *properties =
        rw_asset_table_import_material(table) == RW_OK ? properties_of(table, table->root) : NULL;
    rw_material *material = rw_arena_copy(arena, &rw_default_material, sizeof *material);
    if (!properties || !material)
        return RW_NO_MEMORY;
    rw_status status =
        rw_read_struct(&table->reader, rw_engine_builtin(engine, RW_BUILTIN_MATERIAL), properties,
                       arena, material);
    *resolved = rw_plain_material;
    /* Even after a fault, so that all of the file's are found in one pass. */
    if (status != RW_NO_MEMORY)
        rw_resolved_material_apply(resolved, engine, material);
    resolved->file = material;
    return status;
}

static rw_status load(rw_asset_job *job) {
    rw_resolved_material *resolved = rw_arena_alloc(job->arena, sizeof *resolved);
    if (!resolved)
        return RW_NO_MEMORY;
    rw_asset_table table;
    rw_status status = rw_asset_table_open(&table, job, NEWEST_FORMAT);
    if (status == RW_OK)
        status = read_material(&table, resolved);
    rw_asset_table_close(&table);
    job->result = resolved;
    return status;
}

const rw_resolved_material *rw_material_file_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "material", .load = load};
    if (!path || !*path)
        return NULL;
    const rw_resolved_material *resolved =
        rw_asset_get(rw_engine_assets(engine), &kind, path, path);
    return resolved ? resolved : rw_material_of_failure();
}
