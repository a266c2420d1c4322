#include "authoring/merge/matching.h"

#include "core/base/hash.h"
#include "core/text/characters.h"

#include <limits.h>

rw_status rw_version_index(rw_version *version) {
    rw_status status = rw_document_evict_guests(&version->document, NULL);
    return status == RW_OK ? rw_node_index_read(&version->node_index, &version->document) : status;
}

void rw_version_free(rw_version *version) {
    rw_node_index_free(&version->node_index);
    rw_document_free(&version->document);
}

rw_span rw_record_content(const rw_piece *record) {
    rw_span text = record->text;
    while (text.start < text.end && rw_is(*text.start, RW_CLASS_SPACE))
        text.start++;
    while (text.end > text.start && (rw_is(text.end[-1], RW_CLASS_SPACE) || text.end[-1] == ','))
        text.end--;
    return text;
}

void rw_version_path(const rw_version *version, uint32_t node, rw_buffer *out) {
    enum {
        MOST_NAMES = 12
    };
    const rw_listed_node *nodes = version->node_index.nodes;
    const rw_listed_node *chain[MOST_NAMES];
    size_t length = 0;
    size_t start = out->length;
    for (; node && length < MOST_NAMES; node = nodes[node].parent)
        chain[length++] = &nodes[node];
    rw_buffer_add_text(out, node ? ".../" : length ? "" : "/");
    while (length-- > 0) {
        const rw_listed_node *link = chain[length];
        const char *label = link->name ? link->name : link->id;
        rw_buffer_format(out, "%s%s%s%s", link->name || !label ? "" : "#",
                         label ? label : "(unnamed)", length ? chain[length - 1]->inside : "",
                         length ? "/" : "");
    }
    rw_mask_controls(out, start);
}

bool rw_find_displaced(const rw_allocator *allocator, const uint32_t *numbers, uint32_t count,
                       bool *displaced) {
    /* `ends[k]` is the last item of the best run of k + 1, and `before` links each run. */
    uint32_t *ends = rw_alloc(allocator, (2 * (size_t)count + 1) * sizeof *ends);
    if (!ends)
        return false;
    uint32_t *before = ends + count;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t low = 0;
        for (uint32_t high = longest; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (numbers[ends[middle]] < numbers[i])
                low = middle + 1;
            else
                high = middle;
        }
        before[i] = low ? ends[low - 1] : UINT32_MAX;
        ends[low] = i;
        longest += low == longest;
        displaced[i] = true;
    }
    for (uint32_t i = longest ? ends[longest - 1] : UINT32_MAX; i != UINT32_MAX; i = before[i])
        displaced[i] = false;
    rw_free(allocator, ends);
    return true;
}

enum {
    MOST_COMPARED = 400
};

typedef struct matcher {
    rw_version *version, *base;
    const rw_listed_node *nodes, *base_nodes;
    rw_arena arena;
    rw_summary summary, base_summary;
    uint32_t *order;     /* of the version's nodes, parents first */
    uint32_t *is_unsure; /* for each of them: which of its namesakes it was cannot be told */
} matcher;

static uint32_t *zeros(rw_arena *arena, uint32_t count) {
    return rw_arena_zeroed(arena, ((size_t)count + 1) * sizeof(uint32_t));
}

static bool pair(matcher *job, uint32_t node, uint32_t base_node) {
    if (!node || !base_node || job->is_unsure[node] || job->version->in_base[node] ||
        job->version->of_base[base_node])
        return false;
    const char *id = job->nodes[node].id;
    const char *base_id = job->base_nodes[base_node].id;
    if (id && base_id && strcmp(id, base_id) != 0)
        return false;
    job->version->in_base[node] = base_node;
    job->version->of_base[base_node] = node;
    return true;
}

/* How many more of the base node's facts it keeps than it changes. */
static int likeness(matcher *job, uint32_t node, uint32_t base_node) {
    job->arena.failed |=
        rw_summary_read(&job->summary, job->nodes[node].record) != RW_OK ||
        rw_summary_read(&job->base_summary, job->base_nodes[base_node].record) != RW_OK;
    int balance = 0;
    for (uint32_t i = 0; i < job->base_summary.facts.count && !job->arena.failed; i++) {
        const rw_fact *fact = &job->base_summary.facts.items[i];
        if (strcmp(fact->label, "name") != 0)
            balance += rw_same_fact(fact, rw_summary_find(&job->summary, fact->label)) ? 1 : -1;
    }
    return balance;
}

static bool keeps_most_of(matcher *job, uint32_t node, uint32_t base_node) {
    return likeness(job, node, base_node) >= 0;
}

static uint32_t look_up(const rw_map *map, const char *text) {
    const uint32_t *index = text ? rw_map_find(map, text) : NULL;
    return index ? *index : 0;
}

/* A node that is renamed may take its old name as its id. */
static void match_by_id(matcher *job) {
    const rw_node_index *node_index = &job->version->node_index;
    const rw_node_index *base = &job->base->node_index;
    for (uint32_t i = 1; i <= node_index->count; i++) {
        if (look_up(&node_index->ids, job->nodes[i].id))
            pair(job, i, look_up(&base->ids, job->nodes[i].id));
    }
    for (uint32_t i = 1; i <= node_index->count; i++) {
        if (!pair(job, i, look_up(&base->names, job->nodes[i].id)) &&
            look_up(&node_index->names, job->nodes[i].name))
            pair(job, i, look_up(&base->ids, job->nodes[i].name));
    }
}

/* Nodes in a parent cycle are left out. */
static bool order_parents_first(matcher *job) {
    uint32_t count = job->version->node_index.count;
    uint32_t *first = zeros(&job->arena, count);
    uint32_t *next = zeros(&job->arena, count);
    job->order = zeros(&job->arena, count + 1);
    job->is_unsure = zeros(&job->arena, count);
    if (job->arena.failed)
        return false;
    for (uint32_t i = count; i > 0; i--) {
        next[i] = first[job->nodes[i].parent];
        first[job->nodes[i].parent] = i;
    }
    for (uint32_t done = 0, listed = 1; done < listed; done++) {
        for (uint32_t child = first[job->order[done]]; child; child = next[child])
            job->order[listed++] = child;
    }
    return true;
}

static uint64_t place_hash(const rw_listed_node *node, uint32_t base_parent, bool with_text) {
    uint64_t hash = rw_hash_bytes(base_parent, node->name, node->name ? strlen(node->name) : 0);
    rw_span text = rw_record_content(node->record);
    return with_text ? rw_hash_bytes(hash, text.start, rw_span_length(text)) : hash;
}

/* The unmatched nodes of a version, in lists of those that have one parent and one name. */
typedef struct namesakes {
    rw_map firsts; /* by place_hash */
    uint32_t *next;
} namesakes;

static namesakes list_namesakes(matcher *job, const rw_node_index *index, const uint32_t *matches,
                                bool with_text) {
    uint64_t *hashes = rw_arena_alloc(&job->arena, ((size_t)index->count + 1) * sizeof *hashes);
    namesakes lists = {.next = zeros(&job->arena, index->count)};
    for (uint32_t i = index->count; i > 0 && !job->arena.failed; i--) {
        if (matches[i])
            continue;
        hashes[i] = place_hash(&index->nodes[i], index->nodes[i].parent, with_text);
        const uint32_t *first = rw_map_get(&lists.firsts, &hashes[i], sizeof *hashes);
        lists.next[i] = first ? *first : 0;
        job->arena.failed |=
            !rw_map_put(job->arena.allocator, &lists.firsts, &hashes[i], sizeof *hashes, i);
    }
    return lists;
}

static uint32_t length_of(const namesakes *lists, uint32_t first) {
    uint32_t length = 0;
    for (; first; first = lists->next[first])
        length++;
    return length;
}

/* The one of a list that is more like `node`, of the other version, than the rest are; or 0. */
static uint32_t most_alike(matcher *job, uint32_t node, const namesakes *lists, uint32_t first,
                           bool is_of_base) {
    uint32_t best = 0;
    int most = INT_MIN;
    for (uint32_t each = first; each; each = lists->next[each]) {
        int score = is_of_base ? likeness(job, node, each) : likeness(job, each, node);
        best = score > most ? each : score == most ? 0 : best;
        most = score > most ? score : most;
    }
    return best;
}

/* Once one of them has been added or deleted, their order says nothing. A wrong guess would put an
 * edit on another node, and no guess at worst makes a conflict. */
static void match_uneven(matcher *job, const namesakes *own, uint32_t first, const namesakes *base,
                         uint32_t base_first) {
    bool are_few = (uint64_t)length_of(own, first) * length_of(base, base_first) <= MOST_COMPARED;
    for (uint32_t node = first; node; node = own->next[node]) {
        uint32_t other = are_few ? most_alike(job, node, base, base_first, true) : 0;
        bool may_be_new = other && job->nodes[node].id && !keeps_most_of(job, node, other);
        job->is_unsure[node] = !other || may_be_new ||
                               most_alike(job, other, own, first, false) != node ||
                               !pair(job, node, other);
    }
}

/* Siblings of one name pair off in their order. One that has gained an id may instead be a new node
 * in the place of a deleted one. */
static void match_by_place(matcher *job, bool with_text) {
    rw_version *version = job->version;
    namesakes base = list_namesakes(job, &job->base->node_index, version->of_base, with_text);
    namesakes own = list_namesakes(job, &version->node_index, version->in_base, with_text);
    for (const uint32_t *node = job->order + 1; *node && !job->arena.failed; node++) {
        const rw_listed_node *listed = &job->nodes[*node];
        if (version->in_base[*node] || job->is_unsure[*node] ||
            (listed->parent && !version->in_base[listed->parent]))
            continue;
        uint64_t hash = place_hash(listed, version->in_base[listed->parent], with_text);
        uint64_t own_hash = place_hash(listed, listed->parent, with_text);
        uint32_t *first = rw_map_get(&base.firsts, &hash, sizeof hash);
        const uint32_t *own_first = rw_map_get(&own.firsts, &own_hash, sizeof own_hash);
        if (!first || !*first)
            continue;
        if (!with_text && *own_first == *node && length_of(&own, *node) != length_of(&base, *first))
            match_uneven(job, &own, *node, &base, *first);
        else if (!(listed->id && !keeps_most_of(job, *node, *first)) && pair(job, *node, *first))
            *first = base.next[*first];
    }
    rw_map_free(job->arena.allocator, &base.firsts);
    rw_map_free(job->arena.allocator, &own.firsts);
}

static void match_by_name(matcher *job) {
    for (uint32_t i = 1; i <= job->version->node_index.count; i++) {
        if (!job->nodes[i].id && look_up(&job->version->node_index.names, job->nodes[i].name))
            pair(job, i, look_up(&job->base->node_index.names, job->nodes[i].name));
    }
}

/* One that was renamed by hand still stands where it stood, and says much the same. */
static void match_by_content(matcher *job) {
    uint32_t expected = 1;
    for (uint32_t i = 1; i <= job->version->node_index.count; i++) {
        if (!job->version->in_base[i] && !job->nodes[i].id &&
            expected <= job->base->node_index.count && !job->version->of_base[expected] &&
            !job->base_nodes[expected].id && keeps_most_of(job, i, expected))
            pair(job, i, expected);
        expected = job->version->in_base[i] ? job->version->in_base[i] + 1 : expected;
    }
}

rw_status rw_version_match(rw_version *version, rw_version *base) {
    matcher job = {version, base, version->node_index.nodes, base->node_index.nodes,
                   .arena.allocator = version->node_index.arena.allocator};
    rw_summary_start(&job.summary, &version->document);
    rw_summary_start(&job.base_summary, &base->document);
    version->in_base = zeros(&version->node_index.arena, version->node_index.count);
    version->of_base = zeros(&version->node_index.arena, base->node_index.count);
    bool fine = version->in_base && version->of_base && order_parents_first(&job);
    if (fine) {
        match_by_id(&job);
        match_by_place(&job, true);
        match_by_place(&job, false);
        match_by_name(&job);
        match_by_content(&job);
        match_by_place(&job, true);
        match_by_place(&job, false);
    }
    fine = fine && !job.arena.failed;
    rw_summary_free(&job.summary);
    rw_summary_free(&job.base_summary);
    rw_arena_free(&job.arena);
    return fine ? RW_OK : RW_NO_MEMORY;
}
