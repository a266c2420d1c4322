/* The numbers and names of keys. */
#ifndef RW_ENGINE_INPUT_KEYS_H
#define RW_ENGINE_INPUT_KEYS_H

#include "core/base/spelling.h"
#include "rowan/extend/input.h"
#include "rowan/input.h"

/* Offers every key's name. */
void rw_keys_offer(rw_speller *speller);

/* For "shift", "ctrl", "alt" and "super", which mean either hand's key: the right hand's, while
 * rw_key_find gives the left's. Otherwise 0. */
rw_key rw_key_twin(const char *name);

#endif
