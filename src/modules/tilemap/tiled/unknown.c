/* What Tiled 1.12 writes, in XML and in JSON. Anything else may change a map, and gets a warning.
 */
#include "modules/tilemap/tiled/reading.h"

#define OF_ANY_LAYER                                                                               \
    " id name class type x y width height opacity visible locked tintcolor offsetx offsety"        \
    " parallaxx parallaxy mode properties propertytypes "
#define LAYERS "layer objectgroup imagelayer group "

/* The attributes and the children of each element, with a space on both sides. */
static const struct {
    const char *element, *names;
} known[] = {
    {"map", " version tiledversion type class orientation renderorder compressionlevel width height"
            " tilewidth tileheight skewx skewy hexsidelength staggeraxis staggerindex"
            " parallaxoriginx parallaxoriginy backgroundcolor nextlayerid nextobjectid infinite"
            " editorsettings properties propertytypes tileset " LAYERS},
    {"group", OF_ANY_LAYER LAYERS},
    {"layer", OF_ANY_LAYER "data startx starty "},
    {"objectgroup", OF_ANY_LAYER "color draworder object "},
    {"imagelayer", OF_ANY_LAYER "repeatx repeaty image "},
    {"object", " id name type class x y width height rotation opacity gid visible template"
               " properties propertytypes ellipse capsule point polygon polyline text "},
    {"template", " type tileset object "},
    {"tileset", " version tiledversion type firstgid source name class tilewidth tileheight spacing"
                " margin tilecount columns objectalignment tilerendersize fillmode backgroundcolor"
                " image tileoffset grid properties propertytypes terraintypes wangsets"
                " transformations editorsettings tile tilepropertytypes "},
    {"tile", " id type class terrain probability x y width height properties image objectgroup"
             " animation "},
};

/* XML's own attributes, such as `xmlns:xsi`, say nothing of the map. */
static void check_name(rw_reading *reading, const rw_element *at, const char *element,
                       const char *names, const char *name) {
    size_t length = strlen(name);
    for (const char *found = names; length > 0 && (found = strstr(found + 1, name));) {
        if (found[-1] == ' ' && found[length] == ' ')
            return;
    }
    if (strncmp(name, "xml", 3) != 0 && strncmp(name, "xsi:", 4) != 0)
        rw_reading_warn(reading, at, "'%.60s' of a Tiled %s is not known, and has no effect", name,
                        element);
}

void rw_warn_of_unknown(rw_reading *reading, const rw_element *element) {
    size_t row = 0;
    while (row < RW_COUNT(known) && !rw_element_is(element, known[row].element))
        row++;
    if (row == RW_COUNT(known))
        return;
    for (const rw_tiled_attribute *each = element->attributes; each; each = each->next)
        check_name(reading, element, element->name, known[row].names, each->name);
    for (const rw_element *child = element->first; child; child = child->next) {
        check_name(reading, child, element->name, known[row].names, child->name);
        rw_warn_of_unknown(reading, child);
    }
}
