/* An asset's own file as a TOML or RON table, with a reader whose complaints are located in it. */
#ifndef ROWAN_EXTEND_ASSET_TABLES_H
#define ROWAN_EXTEND_ASSET_TABLES_H

#include "rowan/extend/assets.h"
#include "rowan/extend/reader.h"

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
/* Rewrites `root` as a material file of Rowan's, if it is one of another engine's. */
rw_status rw_asset_table_import_material(rw_asset_table *table);

void rw_asset_table_close(rw_asset_table *table);

#endif
