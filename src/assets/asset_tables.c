#include "rowan/extend/asset_tables.h"

#include "assets/cache.h"
#include "core/scene/dialects/floptle.h"
#include "core/text/parse.h"

static void complain(void *user, rw_severity severity, const rw_value *at, bool at_key,
                     const char *message) {
    rw_asset_table *table = user;
    rw_source_report(&table->source, severity, at_key ? at->key_start : at->start, "%s", message);
    table->job->is_reported |= severity == RW_ERROR;
}

static void note_asset(void *user, const rw_value *at, const char *path, const char *key,
                       const char *property) {
    rw_asset_table *table = user;
    (void)key, (void)property;
    rw_library_note_asset(table->job->assets->library, path, &table->source, at->start);
}

static rw_status check_format(const rw_asset_table *table, int newest) {
    const rw_value *format = rw_value_get(table->root, "format");
    if (!format)
        return RW_OK;
    if (format->kind != RW_VALUE_INT || format->integer < 1)
        return rw_reader_refuse(&table->reader, format, "format", "expected a whole number from 1");
    if (format->integer > newest)
        return rw_reader_refuse(&table->reader, format, "format",
                                "the file has format %lld, and this Rowan reads up to %d",
                                (long long)format->integer, newest);
    return RW_OK;
}

rw_status rw_asset_table_open(rw_asset_table *table, rw_asset_job *job, int newest_format) {
    *table = (rw_asset_table){.job = job,
                              .scratch.allocator = job->arena->allocator,
                              .reader = {.world = job->assets->library->world,
                                         .scratch = &table->scratch,
                                         .complain = complain,
                                         .note_asset = note_asset,
                                         .user = table}};
    rw_status status = rw_asset_read_text(job, &table->source);
    if (status != RW_OK)
        return status;
    rw_value *root;
    status =
        rw_parse(&table->source, rw_detect_syntax(&table->source), NULL, &table->scratch, &root);
    job->is_reported = status == RW_INVALID;
    if (status != RW_OK)
        return status;
    table->root = root;
    if (root->kind != RW_VALUE_TABLE)
        return rw_reader_refuse(&table->reader, root, "the file", "expected named values, not %s",
                                rw_value_kind_text(root));
    return check_format(table, newest_format);
}

rw_status rw_asset_table_import_material(rw_asset_table *table) {
    if (rw_floptle_is_material(table->root))
        table->root =
            rw_floptle_import_material(table->job->assets->library, &table->scratch, table->root);
    return table->root ? RW_OK : RW_NO_MEMORY;
}

void rw_asset_table_close(rw_asset_table *table) {
    rw_source_free(&table->source);
    rw_arena_free(&table->scratch);
}
