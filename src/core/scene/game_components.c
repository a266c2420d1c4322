#include "core/scene/game_components.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/text/parse.h"

#include <math.h>

static const char type_names[] =
    "float, int, bool, string, enum, vec2, vec3, vec4, color, asset, node or list";

static rw_status read_type_name(const rw_reader *reader, const char *subject, const rw_value *at,
                                const char *name, rw_type *type) {
    rw_speller speller = {.typed = name};
    for (int i = 0; i < RW_TYPE_COUNT; i++) {
        *type = (rw_type)i;
        if (rw_same_name(name, rw_type_name(*type)))
            return RW_OK;
        rw_speller_offer(&speller, rw_type_name(*type));
    }
    return rw_reader_refuse(reader, at, subject, "the type '%.60s' is not one of %s%s", name,
                            type_names, rw_speller_hint(&speller));
}

static rw_status read_type(const rw_reader *reader, const char *subject, const rw_value *entry,
                           rw_property *property) {
    const rw_value *type = rw_value_get(entry, "type");
    if (!type || type->kind != RW_VALUE_STRING)
        return rw_reader_refuse(reader, type ? type : entry, subject,
                                "it needs a type, as in { type = \"float\" }: %s", type_names);
    const rw_value *item = rw_value_get(entry, "of");
    if (!rw_same_name(type->text, "list")) {
        if (item)
            return rw_reader_refuse(reader, item, subject, "only a list has 'of'");
        return read_type_name(reader, subject, type, type->text, &property->type);
    }
    property->flags |= RW_PROPERTY_LIST;
    if (!item || item->kind != RW_VALUE_STRING || rw_same_name(item->text, "list"))
        return rw_reader_refuse(reader, item ? item : entry, subject,
                                "a list needs the type of its items, as in of = \"float\"");
    return read_type_name(reader, subject, item, item->text, &property->type);
}

static rw_status read_options(const rw_reader *reader, const char *subject, const rw_value *value,
                              rw_property *property) {
    if (value->kind != RW_VALUE_ARRAY)
        return rw_reader_refuse(reader, value, subject, "options must be a list of names");
    const char **options = rw_arena_alloc(reader->scratch, (value->count + 1) * sizeof *options);
    if (!options)
        return RW_NO_MEMORY;
    property->options = options;
    for (const rw_value *option = value->first; option; option = option->next) {
        if (option->kind != RW_VALUE_STRING || !option->text[0] || strchr(option->text, '|'))
            return rw_reader_refuse(reader, option, subject,
                                    "an option must be a name, without '|'");
        *options++ = option->text;
    }
    *options = NULL;
    return RW_OK;
}

static rw_status read_bound(const rw_reader *reader, const char *subject, const rw_value *value,
                            double *bound) {
    if (rw_value_number(value, bound) && !isnan(*bound))
        return RW_OK;
    return rw_reader_refuse(reader, value, subject, "%s must be a number", value->key);
}

static rw_status read_mark(const rw_reader *reader, const char *subject, const rw_value *value,
                           uint32_t flag, rw_property *property) {
    if (value->kind != RW_VALUE_BOOL)
        return rw_reader_refuse(reader, value, subject, "%s must be true or false", value->key);
    property->flags |= value->boolean ? flag : 0;
    return RW_OK;
}

static rw_status read_setting(const rw_reader *reader, const char *subject, const rw_value *member,
                              rw_property *property) {
    static const char *const keys[] = {"type", "of",  "default",   "options",  "min",
                                       "max",  "doc", "shorthand", "readonly", "kinds"};
    const char *key = member->key;
    if (strcmp(key, "type") == 0 || strcmp(key, "of") == 0 || strcmp(key, "default") == 0)
        return RW_OK;
    if (strcmp(key, "options") == 0)
        return read_options(reader, subject, member, property);
    if (strcmp(key, "min") == 0 || strcmp(key, "max") == 0) {
        bool is_min = key[1] == 'i';
        property->flags |= is_min ? RW_PROPERTY_MIN : RW_PROPERTY_MAX;
        return read_bound(reader, subject, member, is_min ? &property->min : &property->max);
    }
    if (strcmp(key, "doc") == 0)
        return rw_read_text(reader, member, subject, &property->doc);
    if (strcmp(key, "kinds") == 0)
        return rw_read_text(reader, member, subject, &property->kinds);
    if (strcmp(key, "shorthand") == 0)
        return read_mark(reader, subject, member, RW_PROPERTY_SHORTHAND, property);
    if (rw_same_name(key, "readonly"))
        return read_mark(reader, subject, member, RW_PROPERTY_READONLY, property);
    rw_speller speller = {.typed = key};
    for (size_t i = 0; i < RW_COUNT(keys); i++)
        rw_speller_offer(&speller, keys[i]);
    return rw_reader_refuse(reader, member, subject, "a property has no setting '%.60s'%s", key,
                            rw_speller_hint(&speller));
}

rw_status rw_read_schema_entry(const rw_reader *reader, const char *subject, const rw_value *entry,
                               rw_property *property) {
    *property = (rw_property){.name = entry->key};
    rw_status status = read_type(reader, subject, entry, property);
    for (const rw_value *member = status == RW_OK ? entry->first : NULL; member && status == RW_OK;
         member = member->next)
        status = read_setting(reader, subject, member, property);
    if (status == RW_OK && property->type == RW_TYPE_ENUM &&
        !(property->options && property->options[0]))
        return rw_reader_refuse(reader, entry, subject, "an enum needs at least one option");
    if (status == RW_OK && (property->flags & RW_PROPERTY_MIN) &&
        (property->flags & RW_PROPERTY_MAX) && property->min > property->max)
        return rw_reader_refuse(reader, entry, subject, "its min is above its max");
    return status;
}

void rw_set_plain_default(const rw_property *property, void *field) {
    if (property->flags & RW_PROPERTY_LIST)
        return;
    double nearest = property->flags & RW_PROPERTY_MIN ? fmax(0, property->min) : 0;
    nearest = property->flags & RW_PROPERTY_MAX ? fmin(nearest, property->max) : nearest;
    for (size_t i = 0; i < rw_type_doubles(property->type); i++)
        ((double *)field)[i] = nearest;
    if (property->type == RW_TYPE_INT && fabs(nearest) < 1e18)
        *(int64_t *)field = (int64_t)(nearest > 0 ? ceil(nearest) : floor(nearest));
    if (property->type == RW_TYPE_COLOR)
        *(rw_color *)field = (rw_color){1, 1, 1, 1};
}

/* One file's definition, on its way to the registry. */
typedef struct definition {
    rw_component_def def;
    rw_property *properties;
    rw_location *places;
    rw_component_room defaults; /* it owns its references */
} definition;

static rw_status add_property(rw_author *author, definition *made, const rw_value *entry) {
    const rw_reader *reader = &author->reader;
    const char *subject = rw_arena_format(reader->scratch, "component '%s', property '%s'",
                                          made->def.key, entry->key);
    rw_property *property = &made->properties[made->def.property_count];
    rw_status status =
        subject ? rw_read_schema_entry(reader, subject, entry, property) : RW_NO_MEMORY;
    if (status != RW_OK)
        return status;
    size_t size =
        property->flags & RW_PROPERTY_LIST ? sizeof(rw_list) : rw_type_size(property->type);
    if (made->def.size + size > sizeof made->defaults)
        return rw_reader_refuse(reader, entry, subject, "a component holds at most 8192 bytes");
    property->offset = made->def.size;
    made->def.size += (size + 7) & ~(size_t)7;
    made->places[++made->def.property_count] = rw_source_locate(author->source, entry->key_start);
    rw_set_plain_default(property, made->defaults.bytes + property->offset);

    const rw_value *given = rw_value_get(entry, "default");
    if (!given)
        return RW_OK;
    bool is_empty =
        given->kind == RW_VALUE_NULL || (given->kind != RW_VALUE_INT && given->count == 0);
    if (property->type == RW_TYPE_NODE && !is_empty)
        return rw_reader_refuse(reader, given, subject, "a node property cannot have a default");
    rw_property unnamed = *property;
    unnamed.name = NULL;
    subject = rw_arena_format(reader->scratch, "%s: its default", subject);
    return subject ? rw_read_property(reader, subject, &unnamed, NULL, given, &made->defaults)
                   : RW_NO_MEMORY;
}

static rw_status define(rw_author *author, const char *key, const rw_value *root) {
    rw_ecs *ecs = rw_world_ecs(author->reader.world);
    if (root->kind != RW_VALUE_TABLE && root->kind != RW_VALUE_NULL)
        return rw_reader_refuse(&author->reader, root, key, "expected a table of properties");
    definition made = {.def.key = key};
    made.properties = rw_arena_alloc(author->arena, root->count * sizeof *made.properties);
    made.places = rw_arena_alloc(author->arena, (root->count + 1) * sizeof *made.places);
    if (!made.properties || !made.places)
        return RW_NO_MEMORY;
    made.def.properties = made.properties;
    made.def.defaults = &made.defaults;
    made.places[0] = rw_source_locate(author->source, 0);
    rw_status worst = RW_OK;
    for (const rw_value *entry = root->first; entry; entry = entry->next) {
        if (!rw_author_goes_on(&worst, add_property(author, &made, entry)))
            break;
    }
    if (worst == RW_OK)
        worst = rw_schema_register(ecs, &made.def, made.places, NULL);
    for (size_t i = 0; i < made.def.property_count; i++)
        rw_property_release(ecs, &made.properties[i], &made.defaults);
    return worst;
}

static rw_status register_file(rw_library *library, rw_arena *arena, const char *folder,
                               const char *name) {
    rw_world *world = library->world;
    char path[RW_PATH_SIZE];
    char key[RW_PATH_SIZE];
    rw_path_stem(name, key);
    rw_source source = {
        .allocator = arena->allocator, .diagnostics = &world->ecs.diagnostics, .name = path};
    rw_status status =
        rw_path_join(folder, name, path) ? rw_source_read(&source, &world->files, path) : RW_LIMIT;
    if (status != RW_OK && status != RW_INVALID && status != RW_NO_MEMORY)
        rw_report(source.diagnostics, RW_ERROR, (rw_location){.file = path},
                  "cannot read the file: %s", rw_file_failure_text(status));
    rw_value *root = NULL;
    if (status == RW_OK)
        status = rw_parse(&source, rw_detect_syntax(&source), NULL, arena, &root);
    if (status == RW_OK) {
        rw_author author;
        rw_author_init(&author, library, arena, &source);
        status = define(&author, key, root);
        rw_author_free(&author);
    }
    rw_source_free(&source);
    rw_arena_reset(&library->scratch);
    return status;
}

rw_status rw_game_components_register(rw_library *library) {
    char folder[RW_PATH_SIZE];
    if (!rw_path_join(library->root, "components", folder))
        return RW_OK;
    rw_arena arena = {.allocator = library->texts.allocator};
    rw_listing listing;
    rw_status worst = rw_folder_list(&library->world->files, &arena, folder, &listing);
    if (worst != RW_OK && worst != RW_NO_MEMORY)
        rw_report(&library->world->ecs.diagnostics, RW_ERROR, (rw_location){.file = folder},
                  "cannot list the folder: %s", rw_status_text(worst));
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *name = listing.names[i];
        bool is_schema = rw_path_is_toml_or_ron(name);
        if (is_schema && !rw_author_goes_on(&worst, register_file(library, &arena, folder, name)))
            break;
    }
    rw_arena_free(&arena);
    return worst;
}
