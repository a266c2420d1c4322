#include "authoring/merge/compare.h"
#include "authoring/merge/matching.h"

typedef struct differ {
    rw_version old, new;
    rw_summary before, after;
    bool *is_reordered; /* for each new node */
    rw_buffer lines;    /* of the node in hand */
    rw_buffer *out;
} differ;

static void write_change(differ *job, const rw_fact *before, const rw_fact *after) {
    const rw_fact *either = after ? after : before;
    rw_buffer *lines = &job->lines;
    rw_buffer_add_text(lines, !before ? "    + " : after ? "      " : "    - ");
    rw_fact_write_label(before ? before : after, lines);
    if (before && after) {
        rw_buffer_add_text(lines, ": ");
        rw_fact_write_value(before, lines);
        rw_buffer_format(lines, " -> %s%s", strcmp(before->key, after->key) ? after->key : "",
                         strcmp(before->key, after->key) ? ": " : "");
    } else if (!either->is_holder) {
        rw_buffer_add_text(lines, ": ");
    }
    if (!either->is_holder || (before && after))
        rw_fact_write_value(either, lines);
    rw_buffer_add_char(lines, '\n');
}

/* A component that has come or gone is told by its properties, if it has any. */
static bool goes_without_saying(const rw_summary *summary, uint32_t index, bool is_whole_node) {
    const rw_fact *fact = &summary->facts.items[index];
    bool has_inner =
        index + 1 < summary->facts.count && rw_key_is_within(fact[1].label, fact->label);
    return fact->is_derived || (fact->is_holder && has_inner) ||
           (is_whole_node && strcmp(fact->label, "name") == 0);
}

static void compare_summaries(differ *job, bool is_whole_node) {
    for (uint32_t i = 0; i < job->before.facts.count; i++) {
        const rw_fact *fact = &job->before.facts.items[i];
        const rw_fact *after = rw_summary_find(&job->after, fact->label);
        if (!rw_same_fact(fact, after) &&
            (after || !goes_without_saying(&job->before, i, is_whole_node)))
            write_change(job, fact, after);
    }
    for (uint32_t i = 0; i < job->after.facts.count; i++) {
        const rw_fact *fact = &job->after.facts.items[i];
        if (!rw_summary_find(&job->before, fact->label) &&
            !goes_without_saying(&job->after, i, is_whole_node))
            write_change(job, NULL, fact);
    }
}

static bool keeps_parent(const differ *job, uint32_t node) {
    const rw_listed_node *after = &job->new.node_index.nodes[node];
    const rw_listed_node *before = &job->old.node_index.nodes[job->new.in_base[node]];
    if (!after->parent || !before->parent)
        return rw_same_target(after->parent_text, before->parent_text) &&
               after->parent == before->parent;
    return job->new.in_base[after->parent] ==
           before->parent &&strcmp(after->inside, before->inside) == 0;
}

static void write_parent(const rw_version *version, uint32_t node, rw_buffer *out) {
    const rw_listed_node *child = &version->node_index.nodes[node];
    if (child->parent_text && !child->parent)
        rw_buffer_add_text(out, child->parent_text);
    else
        rw_version_path(version, child->parent, out);
    rw_buffer_add_text(out, child->inside);
}

static void compare_places(differ *job, uint32_t node) {
    if (job->is_reordered[node])
        rw_buffer_add_text(&job->lines, "      moved among its siblings\n");
    if (keeps_parent(job, node))
        return;
    rw_buffer_add_text(&job->lines, "      parent: ");
    write_parent(&job->old, job->new.in_base[node], &job->lines);
    rw_buffer_add_text(&job->lines, " -> ");
    write_parent(&job->new, node, &job->lines);
    rw_buffer_add_char(&job->lines, '\n');
}

static void flush(differ *job, char sign, const rw_version *version, uint32_t node) {
    if (sign != '~' || job->lines.length > 0) {
        rw_buffer_format(job->out, "%c ", sign);
        rw_version_path(version, node, job->out);
        rw_buffer_format(job->out, "\n%s", rw_buffer_text(&job->lines));
    }
    job->out->failed |= job->lines.failed;
    rw_buffer_clear(&job->lines);
}

/* Either index may be 0, for a node that only one side has. */
static rw_status compare_node(differ *job, uint32_t before, uint32_t after) {
    rw_piece *old_record = job->old.node_index.nodes[before].record;
    rw_piece *new_record = job->new.node_index.nodes[after].record;
    bool is_same_text = before && after &&
                        rw_same_span(rw_record_content(old_record), rw_record_content(new_record));
    rw_status status = RW_OK;
    rw_summary_clear(&job->before);
    rw_summary_clear(&job->after);
    if (before && !is_same_text)
        status = rw_summary_read(&job->before, old_record);
    if (after && !is_same_text && status == RW_OK)
        status = rw_summary_read(&job->after, new_record);
    if (status != RW_OK)
        return status;
    if (before && after)
        compare_places(job, after);
    compare_summaries(job, !before || !after);
    flush(job,
          !before ? '+'
          : after ? '~'
                  : '-',
          after ? &job->new : &job->old, after ? after : before);
    return RW_OK;
}

/* Among the children that each parent has kept. */
static bool find_reordered(differ *job) {
    rw_arena *arena = &job->new.node_index.arena;
    uint32_t count = job->new.node_index.count;
    size_t size = ((size_t)count + 1) * sizeof(uint32_t);
    uint32_t *first = rw_arena_zeroed(arena, size);
    uint32_t *next = rw_arena_alloc(arena, size);
    uint32_t *numbers = rw_arena_alloc(arena, size);
    bool *displaced = rw_arena_alloc(arena, count + 1);
    job->is_reordered = rw_arena_zeroed(arena, count + 1);
    if (arena->failed)
        return false;
    for (uint32_t i = count; i > 0; i--) {
        uint32_t *head = &first[job->new.node_index.nodes[i].parent];
        next[i] = *head;
        *head = job->new.in_base[i] && keeps_parent(job, i) ? i : *head;
    }
    for (uint32_t parent = 0; parent <= count; parent++) {
        uint32_t siblings = 0;
        for (uint32_t child = first[parent]; child; child = next[child])
            numbers[siblings++] = job->new.in_base[child];
        if (siblings > 1 && !rw_find_displaced(arena->allocator, numbers, siblings, displaced))
            return false;
        for (uint32_t i = 0; siblings > 1 && i < siblings; i++)
            job->is_reordered[job->new.of_base[numbers[i]]] = displaced[i];
    }
    return true;
}

static rw_status compare(differ *job) {
    rw_status status = rw_summary_read(&job->before, NULL);
    if (status == RW_OK)
        status = rw_summary_read(&job->after, NULL);
    if (status != RW_OK || !find_reordered(job))
        return status == RW_OK ? RW_NO_MEMORY : status;
    compare_summaries(job, false);
    flush(job, '~', &job->new, 0);
    for (uint32_t i = 1; i <= job->old.node_index.count && status == RW_OK; i++)
        status = job->new.of_base[i] ? RW_OK : compare_node(job, i, 0);
    for (uint32_t i = 1; i <= job->new.node_index.count &&status == RW_OK; i++)
        status = compare_node(job, job->new.in_base[i], i);
    return status == RW_OK && job->out->failed ? RW_NO_MEMORY : status;
}

static rw_status read_version(rw_version *version, rw_library *library, rw_source *source) {
    version->document = (rw_document){library, .arena.allocator = source->allocator};
    rw_status status = rw_document_read(&version->document, source);
    return status == RW_OK ? rw_version_index(version) : status;
}

rw_status rw_diff(rw_library *library, rw_source *old, rw_source *new, rw_buffer *out) {
    differ job = {.lines.allocator = out->allocator, .out = out};
    rw_status status = read_version(&job.old, library, old);
    if (status == RW_OK)
        status = read_version(&job.new, library, new);
    if (status == RW_OK)
        status = rw_version_match(&job.new, &job.old);
    if (status == RW_OK) {
        rw_summary_start(&job.before, &job.old.document);
        rw_summary_start(&job.after, &job.new.document);
        status = compare(&job);
        rw_summary_free(&job.before);
        rw_summary_free(&job.after);
    }
    rw_version_free(&job.old);
    rw_version_free(&job.new);
    rw_buffer_free(&job.lines);
    return status;
}
