/* Finds Tiled's project file, which holds the classes. A map does not name it. */
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "modules/tilemap/tiled/reading.h"
#include "rowan/extend/engine.h"

#include <stdio.h>

static const char extension[] = ".tiled-project";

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
static bool has_map(const rw_reading *reading, const char *folder, const rw_element *project) {
    for (const rw_element *each = project->first; each; each = each->next) {
        const char *named = rw_element_is(each, "folders") ? rw_element_value(each, "value") : NULL;
        char joined[RW_PATH_SIZE];
        char clean[RW_PATH_SIZE];
        /* With a name at its end, the root itself is a path that can be tidied. */
        if (named && snprintf(joined, sizeof joined, "%s%s/_", folder, named) < RW_PATH_SIZE &&
            rw_path_clean(joined, clean) == RW_OK &&
            strncmp(reading->job->path, clean, strlen(clean) - 1) == 0)
            return true;
    }
    return false;
}

/* As `tiled/game.tiled-project`, whose maps are in `../maps`. */
static const rw_element *project_aside(rw_reading *reading, const rw_element *map) {
    rw_listing top = list_folder(reading, "");
    for (uint32_t i = 0; i < top.count; i++) {
        const char *folder = rw_arena_format(&reading->scratch, "%s/", top.names[i]);
        const char *path = folder ? project_in(reading, folder, map) : NULL;
        const rw_element *project =
            path ? rw_reading_open_path(reading, path, map, "project") : NULL;
        if (project && has_map(reading, folder, project))
            return project;
    }
    return NULL;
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
    reading->project =
        path ? rw_reading_open_path(reading, path, map, "project") : project_aside(reading, map);
    rw_reading_check(reading, !reading->scratch.failed);
    const char *older = rw_element_value(reading->project, "objectTypesFile");
    if (older && *older)
        read_object_types(reading, rw_reading_path_beside(reading, reading->project, older));
}
