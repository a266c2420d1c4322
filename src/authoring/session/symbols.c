#include "authoring/session/symbols.h"

void rw_symbols_free(rw_symbols *symbols) {
    rw_map_free(symbols->arena.allocator, &symbols->indices);
    rw_array_free(symbols->arena.allocator, &symbols->all);
    rw_arena_free(&symbols->arena);
}

rw_symbol *rw_symbol_find(const rw_symbols *symbols, const char *text, size_t length) {
    const uint32_t *index = rw_map_get(&symbols->indices, text, length);
    return index ? symbols->all.items[*index] : NULL;
}

rw_entry *rw_symbol_bearer(const rw_symbol *symbol, bool *is_ambiguous) {
    const rw_symbol_link *link = symbol ? symbol->first[RW_LINK_ID] : NULL;
    if (symbol && !link)
        link = symbol->first[RW_LINK_NAME];
    if (is_ambiguous)
        *is_ambiguous = link && link->next;
    return link && !link->next ? link->entry : NULL;
}

static rw_symbol *add_symbol(rw_symbols *symbols, const char *text, size_t length) {
    const rw_allocator *allocator = symbols->arena.allocator;
    rw_symbol draft = {.text = rw_arena_text(&symbols->arena, text, length)};
    rw_symbol *symbol = rw_arena_copy(&symbols->arena, &draft, sizeof draft);
    bool added =
        draft.text && symbol && rw_array_push(allocator, &symbols->all, symbol) &&
        rw_map_put(allocator, &symbols->indices, draft.text, length, symbols->all.count - 1);
    return added ? symbol : NULL;
}

static void touch(rw_symbols *symbols, const rw_symbol_link *link) {
    rw_symbol *symbol = link->symbol;
    if (link->kind == RW_LINK_USE || symbol->is_touched)
        return;
    symbol->is_touched = true;
    symbol->next_touched = symbols->touched;
    symbols->touched = symbol;
}

bool rw_symbol_link_add(rw_symbols *symbols, rw_entry *entry, rw_symbol_link_kind kind,
                        const char *text, size_t length) {
    rw_symbol *symbol = rw_symbol_find(symbols, text, length);
    symbol = symbol ? symbol : add_symbol(symbols, text, length);
    rw_symbol_link *link =
        symbols->spare ? symbols->spare : rw_arena_alloc(&symbols->arena, sizeof *link);
    if (!symbol || !link)
        return false;
    symbols->spare = link == symbols->spare ? link->next : NULL;
    *link = (rw_symbol_link){entry, symbol, kind, NULL, symbol->first[kind], entry->links};
    if (link->next)
        link->next->previous = link;
    symbol->first[kind] = link;
    entry->links = link;
    touch(symbols, link);
    return true;
}

void rw_symbol_links_drop(rw_symbols *symbols, rw_entry *entry) {
    while (entry->links) {
        rw_symbol_link *link = entry->links;
        entry->links = link->next_of_entry;
        *(link->previous ? &link->previous->next : &link->symbol->first[link->kind]) = link->next;
        if (link->next)
            link->next->previous = link->previous;
        touch(symbols, link);
        link->next = symbols->spare;
        symbols->spare = link;
    }
}

rw_symbol *rw_entry_symbol(const rw_entry *entry, rw_symbol_link_kind kind) {
    const rw_symbol_link *link = entry->links;
    while (link && link->kind != kind)
        link = link->next_of_entry;
    return link ? link->symbol : NULL;
}
