/* An asset's own file as a TOML or RON table, with a reader whose complaints are located in it. */
#ifndef RW_ASSETS_ASSET_TABLES_H
#define RW_ASSETS_ASSET_TABLES_H

#include "assets/assets.h"
#include "core/ecs/convert.h"

typedef struct rw_asset_table {
    rw_asset_job *job;
    rw_source source;
    rw_arena scratch; /* holds the values */
    const rw_value *root;
    /* An error marks the job as reported. An asset that it reads is blamed on that place. */
    rw_reader reader;
} rw_asset_table;

/* Refuses a file whose `format` is above `newest_format`; none means 1. The table must stay where
 * it is. Close it even if this fails. */
rw_status rw_asset_table_open(rw_asset_table *table, rw_asset_job *job, int newest_format);
void rw_asset_table_close(rw_asset_table *table);

#endif
