#include "authoring/session/state.h"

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
    const rw_bond *bond = symbol ? symbol->first[RW_BOND_ID] : NULL;
    if (symbol && !bond)
        bond = symbol->first[RW_BOND_NAME];
    if (is_ambiguous)
        *is_ambiguous = bond && bond->next;
    return bond && !bond->next ? bond->entry : NULL;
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

static void touch(rw_symbols *symbols, const rw_bond *bond) {
    rw_symbol *symbol = bond->symbol;
    if (bond->kind == RW_BOND_USE || symbol->is_touched)
        return;
    symbol->is_touched = true;
    symbol->next_touched = symbols->touched;
    symbols->touched = symbol;
}

bool rw_bond_add(rw_symbols *symbols, rw_entry *entry, rw_bond_kind kind, const char *text,
                 size_t length) {
    rw_symbol *symbol = rw_symbol_find(symbols, text, length);
    symbol = symbol ? symbol : add_symbol(symbols, text, length);
    rw_bond *bond = symbols->spare ? symbols->spare : rw_arena_alloc(&symbols->arena, sizeof *bond);
    if (!symbol || !bond)
        return false;
    symbols->spare = bond == symbols->spare ? bond->next : NULL;
    *bond = (rw_bond){entry, symbol, kind, NULL, symbol->first[kind], entry->bonds};
    if (bond->next)
        bond->next->previous = bond;
    symbol->first[kind] = bond;
    entry->bonds = bond;
    touch(symbols, bond);
    return true;
}

void rw_bonds_drop(rw_symbols *symbols, rw_entry *entry) {
    while (entry->bonds) {
        rw_bond *bond = entry->bonds;
        entry->bonds = bond->next_of_entry;
        *(bond->previous ? &bond->previous->next : &bond->symbol->first[bond->kind]) = bond->next;
        if (bond->next)
            bond->next->previous = bond->previous;
        touch(symbols, bond);
        bond->next = symbols->spare;
        symbols->spare = bond;
    }
}

rw_symbol *rw_entry_symbol(const rw_entry *entry, rw_bond_kind kind) {
    const rw_bond *bond = entry->bonds;
    while (bond && bond->kind != kind)
        bond = bond->next_of_entry;
    return bond ? bond->symbol : NULL;
}
