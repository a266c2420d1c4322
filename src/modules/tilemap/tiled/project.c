/* Finds Tiled's project file, which holds the classes. A map does not name it. */
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "modules/tilemap/state.h"
#include "modules/tilemap/tiled/reading.h"
#include "modules/tilemap/tilemap.h"
#include "rowan/extend/engine.h"

#include <stdio.h>

static const char extension[] = ".tiled-project";

enum {
    DEEPEST_SEARCH = 4
};

/* `folder` is from the root: "", or ending in a slash. One that cannot be listed is empty. */
static rw_listing list_folder(rw_reading *reading, const char *folder) {
    rw_engine *engine = reading->job->engine;
    char full[RW_PATH_SIZE];
    rw_listing listing = {0};
    if (rw_path_join(rw_engine_project(engine)->root, *folder ? folder : ".", full))
        rw_reading_check(reading, rw_folder_list(rw_engine_files(engine), &reading->scratch, full,
                                                 &listing) != RW_NO_MEMORY);
    return listing;
}

/* The first of the folder's project files, or NULL. */
static const char *project_in(rw_reading *reading, const char *folder, const rw_element *map) {
    rw_listing listing = list_folder(reading, folder);
    const char *first = NULL;
    for (uint32_t i = 0; i < listing.count; i++) {
        if (!rw_ends_with(listing.names[i], extension))
            continue;
        if (first)
            rw_reading_warn(reading, map, "classes come from '%.200s', and not from '%.200s'",
                            first, listing.names[i]);
        else
            first = rw_arena_format(&reading->scratch, "%s%s", folder, listing.names[i]);
    }
    return first;
}

static const char *project_above(rw_reading *reading, const rw_element *map) {
    char folder[RW_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", reading->job->path);
    for (;;) {
        size_t length = (size_t)(rw_path_name(folder) - folder);
        folder[length] = '\0';
        const char *found = project_in(reading, folder, map);
        if (found || length == 0)
            return found;
        folder[length - 1] = '\0';
    }
}

/* Whether one of the project's `folders` holds the map. */
static bool has_map(const rw_reading *reading, const char *path, const rw_element *project) {
    int folder_length = (int)(rw_path_name(path) - path);
    for (const rw_element *each = project->first; each; each = each->next) {
        const char *named = rw_element_is(each, "folders") ? rw_element_value(each, "value") : NULL;
        char joined[RW_PATH_SIZE];
        char clean[RW_PATH_SIZE];
        /* With a name at its end, the root itself is a path that can be tidied. */
        if (named &&
            snprintf(joined, sizeof joined, "%.*s%s/_", folder_length, path, named) <
                RW_PATH_SIZE &&
            rw_path_clean(joined, clean) == RW_OK &&
            strncmp(reading->job->path, clean, strlen(clean) - 1) == 0)
            return true;
    }
    return false;
}

static void search_below(rw_reading *reading, const char *folder, int levels,
                         rw_tiled_projects *found) {
    rw_listing listing = list_folder(reading, folder);
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *name = listing.names[i];
        if (rw_ends_with(name, extension)) {
            const char *path = rw_arena_format(&found->arena, "%s%s", folder, name);
            rw_reading_check(reading,
                             path && rw_array_push(reading->allocator, &found->paths, path));
        } else if (levels > 0 && !strchr(name, '.')) {
            const char *inner = rw_arena_format(&reading->scratch, "%s%s/", folder, name);
            if (rw_reading_check(reading, inner != NULL))
                search_below(reading, inner, levels - 1, found);
        }
    }
}

static const rw_tiled_projects *all_projects(rw_reading *reading) {
    rw_tilemaps *tilemaps = rw_engine_module(reading->job->engine, &rw_tilemap_plugin);
    rw_tiled_projects *found = &tilemaps->projects;
    uint64_t generation = rw_assets_generation(reading->job->assets) + 1;
    if (found->generation == generation)
        return found;
    rw_arena_free(&found->arena);
    found->arena = (rw_arena){.allocator = reading->allocator};
    found->paths.count = 0;
    search_below(reading, "", DEEPEST_SEARCH, found);
    found->generation = reading->status == RW_OK ? generation : 0;
    return found;
}

/* Tiled gives the classes of the open project to any map, wherever that lies: as with
 * `tiled/game.tiled-project`, whose maps are in `../maps`. */
static const rw_element *project_aside(rw_reading *reading, const rw_element *map) {
    const rw_tiled_projects *all = all_projects(reading);
    const rw_element *project = NULL;
    for (uint32_t i = 0; i < all->paths.count; i++) {
        project = rw_reading_open_path(reading, all->paths.items[i], map, "project");
        if (project && has_map(reading, all->paths.items[i], project))
            return project;
    }
    if (all->paths.count > 1)
        rw_reading_warn(reading, map,
                        "it gets no class defaults, since the game has %u Tiled projects and none "
                        "lists this map's folder",
                        all->paths.count);
    return all->paths.count == 1 ? project : NULL;
}

static bool names_a_class(const rw_element *element) {
    bool is_typed = rw_element_is(element, "object") || rw_element_is(element, "tile");
    const char *names[] = {rw_element_value(element, "class"),
                           rw_element_value(element, "propertytype"),
                           is_typed ? rw_element_value(element, "type") : NULL};
    bool found = false;
    for (size_t i = 0; i < RW_COUNT(names); i++)
        found |= names[i] && *names[i];
    for (const rw_element *child = element->first; child && !found; child = child->next)
        found = names_a_class(child);
    return found;
}

static bool uses_classes(const rw_reading *reading) {
    bool found = false;
    for (uint32_t i = 0; i < reading->files.count && !found; i++) {
        const rw_element *root = reading->files.items[i]->document.root;
        found = root && names_a_class(root);
    }
    return found;
}

/* Gives an <objecttype> the shape of a project's class. False when memory runs out. */
static bool reshape_as_class(rw_element *type) {
    rw_element *first = type->first;
    type->first = type->last = NULL;
    type->name = "propertytype";
    rw_element *members =
        rw_element_add((rw_tiled_document *)type->document, type, "properties", type->offset);
    bool is_fine = members && rw_attribute_add(type, "type", "class", 0, 0);
    if (is_fine)
        members->first = first;
    for (rw_element *member = first; is_fine && member; member = member->next) {
        const char *value = rw_element_value(member, "default");
        is_fine = !value || rw_attribute_add(member, "value", value, 0, 0);
    }
    return is_fine;
}

/* Before Tiled 1.9, a project's classes were in a file of their own. They go after its others. */
static void read_object_types(rw_reading *reading, const char *path) {
    rw_element *project = (rw_element *)reading->project;
    char full[RW_PATH_SIZE];
    if (!rw_ends_with(path, ".xml") ||
        rw_assets_locate(reading->job->assets, path, full) != RW_OK) {
        rw_reading_warn(reading, project,
                        "the object types in '%.200s' are not read: it is not an XML file of this "
                        "game; save the project in Tiled 1.9 or later, which takes them in",
                        path);
        return;
    }
    const rw_element *types = rw_reading_open_path(reading, path, project, "objecttypes");
    if (!types)
        return;
    for (rw_element *type = types->first; type; type = type->next)
        rw_reading_check(reading, reshape_as_class(type));
    *(project->last ? &project->last->next : &project->first) = types->first;
}

void rw_read_project(rw_reading *reading, const rw_element *map) {
    const char *path = project_above(reading, map);
    if (path)
        reading->project = rw_reading_open_path(reading, path, map, "project");
    else if (uses_classes(reading))
        reading->project = project_aside(reading, map);
    rw_reading_check(reading, !reading->scratch.failed);
    const char *older = rw_element_value(reading->project, "objectTypesFile");
    if (older && *older)
        read_object_types(reading, rw_reading_path_beside(reading, reading->project, older));
}
