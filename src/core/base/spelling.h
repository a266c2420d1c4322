/* Names as people type them: matched loosely, and corrected when they are nearly right. */
#ifndef RW_CORE_BASE_SPELLING_H
#define RW_CORE_BASE_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/* Equal without regard to case and underscores: `MeshRenderer` is `mesh_renderer`. */
bool rw_same_name(const char *first, const char *second);

/* Equal without regard to the case of ASCII letters. */
bool rw_same_letters(const char *first, const char *second);

bool rw_ends_with(const char *text, const char *suffix);

/* Byte for byte. */
bool rw_has_prefix(const char *text, const char *prefix);

/* Whether a list that ends with NULL has the text, or with `matches` one that it is like. */
bool rw_is_among(const char *text, const char *const *list,
                 bool (*matches)(const char *text, const char *listed));

/* Looks for the valid name nearest to a misspelt one.
 * Start it as `(rw_speller){.typed = name}`, and offer it each valid name. */
typedef struct rw_speller {
    const char *typed;
    const char *nearest; /* NULL until one is near enough */
    size_t distance;
    char hint[128];
} rw_speller;

void rw_speller_offer(rw_speller *speller, const char *valid);

/* "; did you mean 'NAME'?", or "" if nothing was near. It lives in the speller. */
const char *rw_speller_hint(rw_speller *speller);

#endif
