/* Every id and name that a scene's records have or mention, so that a change to one finds the
 * records that it concerns without a search. */
#ifndef RW_AUTHORING_SESSION_SYMBOLS_H
#define RW_AUTHORING_SESSION_SYMBOLS_H

#include "core/base/map.h"
#include "rowan/extend/arena.h"
#include "rowan/scene.h"

typedef enum rw_symbol_link_kind {
    RW_LINK_ID,
    RW_LINK_NAME,
    RW_LINK_USE,
    RW_LINK_KINDS,
} rw_symbol_link_kind;

/* Between a record and a symbol. */
typedef struct rw_symbol_link {
    struct rw_entry *entry;
    struct rw_symbol *symbol;
    rw_symbol_link_kind kind;
    struct rw_symbol_link *previous, *next; /* of the symbol's, of that kind */
    struct rw_symbol_link *next_of_entry;
} rw_symbol_link;

typedef struct rw_symbol {
    const char *text;
    rw_symbol_link *first[RW_LINK_KINDS];
    const struct rw_entry *known_bearer; /* as its users last saw it */
    bool was_ambiguous;
    bool is_touched; /* its bearers have changed since */
    struct rw_symbol *next_touched;
} rw_symbol;

/* What the world has of one record. It lives as long as the document. */
typedef struct rw_entry {
    struct rw_piece *piece;
    rw_node node;
    bool is_instance;
    const rw_prefab *prefab; /* NULL if it is missing or broken */
    uint32_t prefab_epoch;
    rw_node *members; /* beside the prefab's nodes */
    uint32_t member_count, member_room;
    rw_symbol_link *links;
    const char *complaints;
    bool is_stale, is_unplaced;
    struct rw_pending *pending; /* while the world is being brought up to date */
} rw_entry;

/* Start one with `arena.allocator`. */
typedef struct rw_symbols {
    rw_arena arena;
    rw_map indices;
    RW_ARRAY(rw_symbol *) all;
    rw_symbol_link *spare;
    rw_symbol *touched;
} rw_symbols;

void rw_symbols_free(rw_symbols *symbols);

rw_symbol *rw_symbol_find(const rw_symbols *symbols, const char *text, size_t length);

/* The record with this id, or else with this name. NULL if there is none, or are several. */
struct rw_entry *rw_symbol_bearer(const rw_symbol *symbol, bool *is_ambiguous);

/* False when memory runs out. */
bool rw_symbol_link_add(rw_symbols *symbols, struct rw_entry *entry, rw_symbol_link_kind kind,
                        const char *text, size_t length);
void rw_symbol_links_drop(rw_symbols *symbols, struct rw_entry *entry);

/* A record's id or name, or NULL. */
rw_symbol *rw_entry_symbol(const struct rw_entry *entry, rw_symbol_link_kind kind);

#endif
