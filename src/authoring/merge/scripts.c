/* A script is known by the stem of its file. One that a side has moved, or has swapped for another
 * in the same place, would pass for one that is removed and one that is added. So all three
 * versions get the same source for it before the record is merged. */
#include "authoring/merge/merge.h"

static const rw_field *script_at(const rw_merger *merger, int side, uint32_t place) {
    const rw_fields *fields = &merger->summaries[side].excerpt.fields;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        if (field->kind == RW_FIELD_SCRIPT && !field->target && field->script && place-- == 0)
            return field;
    }
    return NULL;
}

static bool has(const rw_merger *merger, int side, const rw_field *script) {
    return rw_summary_find(&merger->summaries[side], script->key) != NULL;
}

/* The script that stands where the base has `old`, if only this side has it. */
static const rw_field *successor(const rw_merger *merger, int side, const rw_field *old,
                                 uint32_t place) {
    const rw_field *new = has(merger, side, old) ? NULL : script_at(merger, side, place);
    return new && !has(merger, RW_BASE, new) && !has(merger, RW_OURS + RW_THEIRS - side, new)
               ? new
               : NULL;
}

static rw_status set_source(rw_merger *merger, int side, const char *script, const char *source) {
    rw_excerpt *excerpt = &merger->summaries[side].excerpt;
    const char *key = rw_key_join(&merger->arena, script, "source");
    if (!key)
        return RW_NO_MEMORY;
    rw_fields_set(&excerpt->fields, NULL, key, rw_value_new_string(&merger->arena, source));
    return rw_excerpt_commit(excerpt);
}

static void note_conflict(rw_merger *merger, rw_merged_node *node,
                          const rw_field *const scripts[RW_SIDES]) {
    static const char *const leads[] = {", the base was ", ".source: ours is ", ", theirs is "};
    rw_buffer_add_text(&merger->message, scripts[RW_OURS]->key);
    for (int i = 1; i <= RW_SIDES; i++) {
        rw_buffer_add_text(&merger->message, leads[i % RW_SIDES]);
        rw_conflict_write_value(scripts[i % RW_SIDES]->meaning, &merger->message);
    }
    rw_merge_conflict(merger, node, RW_CONFLICT_OF_VALUE, NULL);
}

static rw_status follow(rw_merger *merger, rw_merged_node *node, const rw_field *old,
                        uint32_t place) {
    const rw_field *scripts[RW_SIDES] = {old, successor(merger, RW_OURS, old, place),
                                         successor(merger, RW_THEIRS, old, place)};
    int leader = scripts[RW_OURS] ? RW_OURS : RW_THEIRS;
    int other = RW_OURS + RW_THEIRS - leader;
    if (!scripts[leader] || (!scripts[other] && !has(merger, other, old)))
        return RW_OK;
    if (scripts[other])
        note_conflict(merger, node, scripts);
    const char *source = scripts[leader]->script;
    rw_status status =
        set_source(merger, other, (scripts[other] ? scripts[other] : old)->key, source);
    if (status == RW_OK)
        status = set_source(merger, RW_BASE, old->key, source);
    return status == RW_OK ? rw_merge_read_summaries(merger, node) : status;
}

rw_status rw_merge_script_sources(rw_merger *merger, rw_merged_node *node) {
    rw_status status = RW_OK;
    const rw_field *old;
    for (uint32_t place = 0;
         status == RW_OK && node->in[RW_BASE] && (old = script_at(merger, RW_BASE, place)); place++)
        status = follow(merger, node, old, place);
    return status;
}
