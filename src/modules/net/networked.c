#include "modules/net/networked.h"

#include "core/base/spelling.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/schema.h"
#include "rowan/extend/tree.h"

static const rw_networked default_networked = {.transform = true};

static const rw_property networked_properties[] = {
    {"transform", RW_TYPE_BOOL, offsetof(rw_networked, transform), RW_PROPERTY_SHORTHAND,
     .doc = "Whether clients follow its parent and its local transform."},
    {"predicted", RW_TYPE_BOOL, offsetof(rw_networked, predicted),
     .doc = "For a character: its owner moves it at once, and the server corrects that."},
    {"owner", RW_TYPE_INT, offsetof(rw_networked, owner), RW_PROPERTY_MIN | RW_PROPERTY_MAX,
     .max = RW_MAX_CLIENTS,
     .doc = "The peer whose input it gets: 0 is the server, and clients count from 1."},
    {"components", RW_TYPE_STRING, offsetof(rw_networked, components), RW_PROPERTY_LIST,
     .doc = "The keys of the components that clients follow too."},
};

rw_component rw_networked_choice(const rw_world *world, rw_list keys, size_t index) {
    rw_component component = rw_component_find(world, ((const char *const *)keys.items)[index]);
    const rw_component_def *def = rw_component_definition(world, component);
    return def && def->scope == RW_SCOPE_NODE ? component : 0;
}

static void warn_once(rw_world *world, rw_misspellings *known, rw_node node, const char *key) {
    if (!rw_map_is_first(&known->texts, &known->keys, key))
        return;
    rw_speller speller = {.typed = key};
    const rw_component_def *def;
    for (rw_component other = 1; (def = rw_component_definition(world, other)); other++) {
        if (def->scope == RW_SCOPE_NODE)
            rw_speller_offer(&speller, def->key);
    }
    rw_report(known->diagnostics, RW_WARNING, (rw_location){0},
              "node '%s': networked.components: there is no component '%.100s' to replicate%s",
              rw_node_name(world, node), key, rw_speller_hint(&speller));
}

static void check_keys(rw_world *world, rw_node node, void *data, void *misspellings) {
    rw_list keys = ((const rw_networked *)data)->components;
    for (size_t i = 0; i < keys.count; i++) {
        if (!rw_networked_choice(world, keys, i))
            warn_once(world, misspellings, node, ((const char *const *)keys.items)[i]);
    }
}

rw_status rw_networked_register(rw_engine *engine, rw_misspellings *misspellings,
                                rw_component *component) {
    const rw_component_def networked = {
        .key = "networked",
        .doc = "The server's node is the true one. Clients follow its name, activity, layer and "
               "tags, and cannot destroy it.",
        RW_STRUCT(rw_networked, networked_properties),
        .defaults = &default_networked,
        .attach = check_keys,
        .change = check_keys,
        .user = misspellings,
    };
    return rw_engine_register_builtin(engine, RW_BUILTIN_NETWORKED, &networked, component);
}
