#include "core/scene/author.h"

#include <stdio.h>

void rw_author_report(rw_author *author, rw_severity severity, uint32_t offset, const char *format,
                      ...) {
    char message[sizeof author->first_fault];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (!author->source) {
        if (!author->failed)
            memcpy(author->first_fault, message, sizeof message);
        author->failed = true;
        return;
    }
    author->failed |= severity == RW_ERROR;
    if (author->subject)
        rw_source_report(author->source, severity, offset, "node '%.200s': %s", author->subject,
                         message);
    else
        rw_source_report(author->source, severity, offset, "%s", message);
}

static const char *keep_text(rw_author *author, const char *text) {
    return rw_arena_string(&author->texts, text);
}

bool rw_author_is_first(rw_author *author, const char *text) {
    return rw_map_is_first(&author->texts, &author->said, text);
}

void rw_author_offer_nodes(rw_author *author, const rw_prefab *prefab, rw_speller *speller) {
    enum {
        MOST_OFFERS = 500000
    };
    if (author->nodes_offered > MOST_OFFERS)
        return;
    author->nodes_offered += prefab->own_count;
    for (uint32_t i = 1; i < prefab->own_count; i++) {
        const rw_template_node *node = &prefab->compiled.nodes[i];
        if (node->id)
            rw_speller_offer(speller, node->id);
        if (node->name)
            rw_speller_offer(speller, node->name);
    }
}

rw_status rw_author_mention(rw_author *author, const char *text, uint32_t offset, bool is_optional,
                            rw_node *node) {
    const rw_allocator *allocator = author->texts.allocator;
    size_t length = strlen(text);
    const uint32_t *known =
        is_optional ? rw_map_get(&author->optional_mentions, text, length) : NULL;
    *node = (rw_node){known ? *known : author->mentions.count + 1, RW_GENERATION_OF_MENTION};
    if (known)
        return RW_OK;
    rw_mention mention = {.text = keep_text(author, text),
                          .by = keep_text(author, author->subject ? author->subject : ""),
                          .offset = offset,
                          .is_optional = is_optional};
    if (!mention.text || !mention.by || !rw_array_push(allocator, &author->mentions, mention))
        return RW_NO_MEMORY;
    if (is_optional &&
        !rw_map_put(allocator, &author->optional_mentions, mention.text, length, node->index))
        return RW_NO_MEMORY;
    return RW_OK;
}

static void complain(void *user, rw_severity severity, const rw_value *at, bool at_key,
                     const char *message) {
    rw_author *author = user;
    if (severity == RW_ERROR || !author->imported || rw_author_is_first(author, message))
        rw_author_report(author, severity, at_key ? at->key_start : at->start, "%s", message);
}

static rw_status mention_value(rw_author *author, const rw_value *value, const char *text,
                               rw_node *node) {
    rw_status status = rw_author_mention(author, text, value->start, false, node);
    if (status != RW_OK || !value->key)
        return status;
    rw_mention *mention = &author->mentions.items[node->index - 1];
    mention->key = keep_text(author, value->key);
    return mention->key ? RW_OK : RW_NO_MEMORY;
}

static rw_status find_node(void *user, const rw_value *name, rw_node *node) {
    rw_author *author = user;
    const char *text;
    rw_status status = rw_read_text(&author->reader, name, "node", &text);
    if (status != RW_OK)
        return status;
    if (author->source)
        return mention_value(author, name, text, node);
    *node = rw_world_find(author->library->world, text);
    if (!rw_node_is_null(*node))
        return RW_OK;
    rw_author_report(author, RW_ERROR, 0, "there is no node '%.200s'", text);
    return RW_INVALID;
}

static void note_asset(void *user, const rw_value *at, const char *path, const char *key,
                       const char *property) {
    rw_author *author = user;
    const rw_library *library = author->library;
    if (author->source && library->on_asset)
        library->on_asset(
            library->asset_user,
            &(rw_asset_naming){path, key, property, author->subject, author->source, at->start});
    if (author->source)
        rw_library_note_asset(author->library, path, author->source, at->start);
}

void rw_author_init(rw_author *author, rw_library *library, rw_arena *arena, rw_source *source) {
    memset(author, 0, offsetof(rw_author, first_fault) + 1);
    author->reader = (rw_reader){.world = library->world,
                                 .scratch = &library->scratch,
                                 .complain = complain,
                                 .find_node = find_node,
                                 .note_asset = note_asset,
                                 .user = author};
    author->library = library;
    author->arena = arena;
    author->source = source;
    author->texts.allocator = arena->allocator;
}

void rw_author_free(rw_author *author) {
    const rw_allocator *allocator = author->texts.allocator;
    rw_array_free(allocator, &author->mentions);
    rw_map_free(allocator, &author->optional_mentions);
    rw_map_free(allocator, &author->said);
    rw_arena_free(&author->texts);
}
