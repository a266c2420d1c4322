#include "core/scene/folders.h"

#include "core/base/path.h"
#include "core/base/spelling.h"

#include <stdio.h>

enum {
    MOST_OFFERS = 500000,
    KEY_SIZE = RW_PATH_SIZE + 16,
};

typedef struct rw_folder_link {
    const char *file;
    uint32_t next; /* from 1 */
} rw_folder_link;

/* Lower is better; 0 is no match. */
static int rank_of_match(const char *file, const char *name) {
    char stem[RW_PATH_SIZE];
    rw_path_stem(file, stem);
    bool is_toml = rw_ends_with(file, ".toml");
    if (!is_toml && !rw_ends_with(file, ".ron"))
        return 0;
    if (strcmp(stem, name) == 0 || strcmp(file, name) == 0)
        return is_toml ? 1 : 2;
    return is_toml ? 3 : 4;
}

static const char *key_of(uint32_t place, const char *name, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, "%u/%s", place, name);
    for (char *letter = key; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z')
            *letter |= 0x20;
    }
    return key;
}

static bool add_match(rw_folders *folders, uint32_t place, const char *name, const char *file) {
    char key[KEY_SIZE];
    const uint32_t *next = rw_map_find(&folders->matches, key_of(place, name, key));
    rw_folder_link link = {file, next ? *next : 0};
    return rw_array_push(folders->arena.allocator, &folders->links, link) &&
           rw_map_keep(&folders->arena, &folders->matches, key, folders->links.count);
}

static rw_status list(rw_folders *folders, const rw_files *files, const char *folder,
                      uint32_t *place) {
    const uint32_t *known = rw_map_find(&folders->places, folder);
    *place = known ? *known : folders->listings.count;
    if (known)
        return RW_OK;
    rw_listing listing;
    bool has_memory = rw_folder_list(files, &folders->arena, folder, &listing) != RW_NO_MEMORY &&
                      rw_array_push(folders->arena.allocator, &folders->listings, listing);
    for (uint32_t i = listing.count; has_memory && i-- > 0;) {
        char stem[RW_PATH_SIZE];
        rw_path_stem(listing.names[i], stem);
        has_memory = add_match(folders, *place, stem, listing.names[i]) &&
                     add_match(folders, *place, listing.names[i], listing.names[i]);
    }
    return has_memory && rw_map_keep(&folders->arena, &folders->places, folder, *place)
               ? RW_OK
               : RW_NO_MEMORY;
}

static void give_hint(rw_folders *folders, rw_listing listing, const char *name,
                      char hint[RW_PATH_SIZE]) {
    char typed[RW_PATH_SIZE];
    char stem[RW_PATH_SIZE];
    rw_path_stem(name, typed);
    rw_speller speller = {.typed = typed};
    for (uint32_t i = 0; i < listing.count && folders->offers <= MOST_OFFERS; i++) {
        rw_path_stem(listing.names[i], stem);
        rw_speller_offer(&speller, stem);
    }
    folders->offers += listing.count;
    snprintf(hint, RW_PATH_SIZE, "%s", rw_speller_hint(&speller));
}

rw_status rw_folders_search(rw_folders *folders, const rw_files *files, const char *folder,
                            const char *name, char found[RW_PATH_SIZE]) {
    uint32_t place;
    if (list(folders, files, folder, &place) != RW_OK)
        return RW_NO_MEMORY;
    char key[KEY_SIZE];
    const uint32_t *first = rw_map_find(&folders->matches, key_of(place, name, key));
    int best = 0;
    for (uint32_t at = first ? *first : 0; at; at = folders->links.items[at - 1].next) {
        const char *file = folders->links.items[at - 1].file;
        int rank = rank_of_match(file, name);
        if (rank && (!best || rank < best)) {
            best = rank;
            snprintf(found, RW_PATH_SIZE, "%s", file);
        }
    }
    if (!best)
        give_hint(folders, folders->listings.items[place], name, found);
    return best ? RW_OK : RW_NOT_FOUND;
}

void rw_folders_free(rw_folders *folders) {
    const rw_allocator *allocator = folders->arena.allocator;
    rw_map_free(allocator, &folders->places);
    rw_map_free(allocator, &folders->matches);
    rw_array_free(allocator, &folders->listings);
    rw_array_free(allocator, &folders->links);
    rw_arena_free(&folders->arena);
}
