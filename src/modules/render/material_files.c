/* Reads a material file by the schema of the `material` component. */
#include "modules/render/materials.h"

#include "assets/asset_tables.h"
#include "core/scene/dialects/floptle.h"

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

/* NULL when memory runs out. */
static const rw_material *keep(rw_arena *arena, const rw_material *material) {
    rw_material kept = *material;
    const char **paths[] = {&kept.file, &kept.texture, &kept.normal_texture, &kept.shader_vs,
                            &kept.shader_fs};
    for (size_t i = 0; i < RW_COUNT(paths); i++) {
        *paths[i] = rw_arena_string(arena, *paths[i]);
        if (!*paths[i])
            return NULL;
    }
    return rw_arena_copy(arena, &kept, sizeof kept);
}

static rw_status read_look(rw_asset_table *table, rw_look *look) {
    rw_engine *engine = table->job->engine;
    rw_ecs *ecs = table->reader.ecs;
    const rw_value *given = table->root;
    if (rw_floptle_is_material(given))
        given = rw_floptle_import_material(rw_engine_library(engine), &table->scratch, given);
    const rw_value *properties = given ? properties_of(table, given) : NULL;
    const rw_schema *schema =
        rw_ecs_schema(ecs, rw_component_find(rw_engine_world(engine), "material"));
    rw_material material = rw_default_material;
    if (!properties || !rw_schema_own(ecs, schema, &material))
        return RW_NO_MEMORY;
    rw_status status =
        rw_read_component(&table->reader, schema, properties, &material, &(bool){true});
    *look = rw_plain_look;
    /* Even after a fault, so that all of the file's are found in one pass. */
    if (status != RW_NO_MEMORY)
        rw_look_apply(look, engine, &material);
    look->file = keep(table->job->arena, &material);
    rw_schema_release(ecs, schema, &material);
    return look->file ? status : RW_NO_MEMORY;
}

static rw_status load(rw_asset_job *job) {
    rw_look *look = rw_arena_alloc(job->arena, sizeof *look);
    if (!look)
        return RW_NO_MEMORY;
    rw_asset_table table;
    rw_status status = rw_asset_table_open(&table, job, NEWEST_FORMAT);
    if (status == RW_OK)
        status = read_look(&table, look);
    rw_asset_table_close(&table);
    job->result = look;
    return status;
}

const rw_look *rw_material_file_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "material", .load = load};
    if (!path || !*path)
        return NULL;
    const rw_look *look = rw_asset_get(engine, &kind, path, path);
    return look ? look : rw_look_of_failure();
}
