/* Every id and name that a scene's records have or mention, so that a change to one finds the
 * records that it concerns without a search. */
#ifndef RW_AUTHORING_SESSION_SYMBOLS_H
#define RW_AUTHORING_SESSION_SYMBOLS_H

#include "core/base/map.h"
#include "rowan/extend/arena.h"

typedef enum rw_bond_kind {
    RW_BOND_ID,
    RW_BOND_NAME,
    RW_BOND_USE,
    RW_BOND_KINDS,
} rw_bond_kind;

/* Between a record and a symbol. */
typedef struct rw_bond {
    struct rw_entry *entry;
    struct rw_symbol *symbol;
    rw_bond_kind kind;
    struct rw_bond *previous, *next; /* of the symbol's, of that kind */
    struct rw_bond *next_of_entry;
} rw_bond;

typedef struct rw_symbol {
    const char *text;
    rw_bond *first[RW_BOND_KINDS];
    const struct rw_entry *known_bearer; /* as its users last saw it */
    bool was_ambiguous;
    bool is_touched; /* its bearers have changed since */
    struct rw_symbol *next_touched;
} rw_symbol;

/* Start one with `arena.allocator`. */
typedef struct rw_symbols {
    rw_arena arena;
    rw_map indices;
    RW_ARRAY(rw_symbol *) all;
    rw_bond *spare;
    rw_symbol *touched;
} rw_symbols;

void rw_symbols_free(rw_symbols *symbols);

rw_symbol *rw_symbol_find(const rw_symbols *symbols, const char *text, size_t length);

/* The record with this id, or else with this name. NULL if there is none, or are several. */
struct rw_entry *rw_symbol_bearer(const rw_symbol *symbol, bool *is_ambiguous);

/* False when memory runs out. */
bool rw_bond_add(rw_symbols *symbols, struct rw_entry *entry, rw_bond_kind kind, const char *text,
                 size_t length);
void rw_bonds_drop(rw_symbols *symbols, struct rw_entry *entry);

/* A record's id or name, or NULL. */
rw_symbol *rw_entry_symbol(const struct rw_entry *entry, rw_bond_kind kind);

#endif
