/* Tiled's JSON, reshaped as its XML. cJSON keeps no positions, so a cursor follows the walk through
 * the text: every brace and every string is met in the order in which it was written. */
#include "core/base/number.h"
#include "modules/tilemap/tiled/document.h"

#include <cjson/cJSON.h>
#include <string.h>

typedef struct span {
    size_t start, end;
} span;

typedef struct walking {
    rw_tiled_document *document;
    size_t cursor;
    rw_buffer text;
} walking;

/* A list of objects becomes children, within an element of the list's name if it is `wrapped`. */
static const struct {
    const char *key, *child;
    bool is_wrapped;
} lists[] = {
    {"layers", "layer", false},
    {"tilesets", "tileset", false},
    {"objects", "object", false},
    {"tiles", "tile", false},
    {"animation", "frame", true},
    {"properties", "property", true},
    {"propertyTypes", "propertytype", false},
};

/* Members that are attributes of a child. */
static const struct {
    const char *key, *child, *attribute;
} nested[] = {
    {"image", "image", "source"},       {"imagewidth", "image", "width"},
    {"imageheight", "image", "height"}, {"transparentcolor", "image", "trans"},
    {"encoding", "data", "encoding"},   {"compression", "data", "compression"},
};

static size_t pass_brace(walking *walk) {
    walk->cursor += strcspn(walk->document->text + walk->cursor, "{");
    return walk->cursor++;
}

static span pass_string(walking *walk) {
    const char *text = walk->document->text;
    size_t start = walk->cursor + strcspn(text + walk->cursor, "\"") + 1;
    size_t end = start;
    while (end < walk->document->length && text[end] != '"')
        end += text[end] == '\\' ? 2 : 1;
    walk->cursor = end + 1;
    return (span){start, end};
}

static void pass_value(walking *walk, const cJSON *value) {
    if (cJSON_IsString(value))
        pass_string(walk);
    if (cJSON_IsObject(value))
        pass_brace(walk);
    for (const cJSON *member = value->child; member; member = member->next) {
        if (cJSON_IsObject(value))
            pass_string(walk);
        pass_value(walk, member);
    }
}

/* Anything else than a number is written as something that no reader of numbers takes. */
static void write_number(rw_buffer *text, const cJSON *value, const char *after) {
    char digits[RW_NUMBER_SIZE] = "?";
    if (cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble <= UINT32_MAX &&
        value->valuedouble == (uint32_t)value->valuedouble)
        rw_format_integer((uint32_t)value->valuedouble, digits);
    else if (cJSON_IsNumber(value))
        rw_format_double(value->valuedouble, digits);
    rw_buffer_add_text(text, digits);
    rw_buffer_add_text(text, after);
}

static bool add_scalar(walking *walk, rw_element *element, const char *name, const cJSON *value) {
    span place = cJSON_IsString(value) ? pass_string(walk) : (span){walk->cursor, walk->cursor};
    const char *text = cJSON_IsTrue(value) ? "true" : "false";
    rw_buffer_clear(&walk->text);
    if (cJSON_IsNumber(value)) {
        write_number(&walk->text, value, "");
        text = rw_buffer_text(&walk->text);
    }
    text = cJSON_IsString(value) ? value->valuestring : text;
    return !walk->text.failed && rw_attribute_add(element, name, text, place.start, place.end);
}

static rw_element *add_child(walking *walk, rw_element *parent, const char *name) {
    return rw_element_add(walk->document, parent, name, walk->cursor);
}

static rw_element *only_child(walking *walk, rw_element *parent, const char *name) {
    rw_element *child = (rw_element *)rw_element_child(parent, name);
    return child ? child : add_child(walk, parent, name);
}

static bool add_cells(walking *walk, rw_element *element, const cJSON *data) {
    rw_element *holder =
        rw_element_is(element, "chunk") ? element : only_child(walk, element, "data");
    rw_buffer_clear(&walk->text);
    if (cJSON_IsString(data))
        rw_buffer_add_text(&walk->text, data->valuestring);
    for (const cJSON *cell = data->child; cell; cell = cell->next)
        write_number(&walk->text, cell, cell->next ? "," : "");
    pass_value(walk, data);
    if (!holder || walk->text.failed)
        return false;
    holder->text =
        rw_arena_text(walk->document->arena, rw_buffer_text(&walk->text), walk->text.length);
    return holder->text != NULL;
}

static bool add_points(walking *walk, rw_element *element, const cJSON *points) {
    rw_element *child = add_child(walk, element, points->string);
    rw_buffer_clear(&walk->text);
    for (const cJSON *point = points->child; point; point = point->next) {
        write_number(&walk->text, cJSON_GetObjectItemCaseSensitive(point, "x"), ",");
        write_number(&walk->text, cJSON_GetObjectItemCaseSensitive(point, "y"), " ");
    }
    pass_value(walk, points);
    return !walk->text.failed &&
           rw_attribute_add(child, "points", rw_buffer_text(&walk->text), 0, 0);
}

static bool add_object(walking *walk, rw_element *parent, const char *name, const cJSON *object);
static bool add_bare_value(walking *walk, rw_element *element, const cJSON *value);

/* The members of a class, and all properties before Tiled 1.2, are given without their types. */
static bool add_bare_properties(walking *walk, rw_element *element, const cJSON *table) {
    rw_element *holder = add_child(walk, element, "properties");
    bool is_fine = holder != NULL;
    pass_brace(walk);
    for (const cJSON *member = table->child; is_fine && member; member = member->next) {
        pass_string(walk);
        if (cJSON_IsNull(member))
            continue;
        rw_element *property = add_child(walk, holder, "property");
        is_fine = rw_attribute_add(property, "name", member->string, 0, 0) &&
                  add_bare_value(walk, property, member);
    }
    return is_fine;
}

/* Those of a list property each have a `type` and a `value`, unless a tool has resolved them. */
static bool add_items(walking *walk, rw_element *element, const cJSON *list) {
    bool is_fine = true;
    for (const cJSON *item = list->child; is_fine && item; item = item->next) {
        if (cJSON_IsString(cJSON_GetObjectItemCaseSensitive(item, "type")) &&
            cJSON_GetObjectItemCaseSensitive(item, "value"))
            is_fine = add_object(walk, element, "item", item);
        else if (!cJSON_IsNull(item))
            is_fine = add_bare_value(walk, add_child(walk, element, "item"), item);
    }
    return is_fine;
}

static bool add_bare_value(walking *walk, rw_element *element, const cJSON *value) {
    if (cJSON_IsObject(value))
        return rw_attribute_add(element, "type", "class", 0, 0) &&
               add_bare_properties(walk, element, value);
    if (cJSON_IsArray(value))
        return rw_attribute_add(element, "type", "list", 0, 0) && add_items(walk, element, value);
    const char *type = cJSON_IsNumber(value) ? "float" : "bool";
    return (cJSON_IsString(value) || rw_attribute_add(element, "type", type, 0, 0)) &&
           add_scalar(walk, element, "value", value);
}

/* Each string becomes a child of the list's name. */
static bool add_strings(walking *walk, rw_element *element, const cJSON *list) {
    bool is_fine = true;
    for (const cJSON *item = list->child; is_fine && item; item = item->next) {
        if (cJSON_IsString(item))
            is_fine = add_scalar(walk, add_child(walk, element, list->string), "value", item);
        else
            pass_value(walk, item);
    }
    return is_fine;
}

static bool add_each(walking *walk, rw_element *parent, const char *name, const cJSON *list) {
    bool is_fine = parent != NULL;
    for (const cJSON *item = list->child; is_fine && item; item = item->next)
        is_fine = cJSON_IsObject(item)
                      ? add_object(walk, parent, name, item)
                      : rw_tiled_document_refuse(walk->document, walk->cursor,
                                                 "this list must hold only objects");
    return is_fine;
}

static bool add_list(walking *walk, rw_element *element, const cJSON *list) {
    const char *key = list->string;
    if (strcmp(key, "polygon") == 0 || strcmp(key, "polyline") == 0)
        return add_points(walk, element, list);
    if (strcmp(key, "value") == 0)
        return add_items(walk, element, list);
    if (strcmp(key, "members") == 0)
        return add_each(walk, add_child(walk, element, "properties"), "property", list);
    if (strcmp(key, "useAs") == 0 || strcmp(key, "folders") == 0)
        return add_strings(walk, element, list);
    if (strcmp(key, "chunks") == 0)
        return add_each(walk, only_child(walk, element, "data"), "chunk", list);
    for (size_t i = 0; i < RW_COUNT(lists); i++) {
        if (strcmp(key, lists[i].key) == 0)
            return add_each(walk, lists[i].is_wrapped ? add_child(walk, element, key) : element,
                            lists[i].child, list);
    }
    pass_value(walk, list);
    return true;
}

static bool add_member(walking *walk, rw_element *element, const cJSON *member) {
    const char *key = member->string;
    if (cJSON_IsNull(member))
        return true;
    if (strcmp(key, "data") == 0)
        return add_cells(walk, element, member);
    if (cJSON_IsArray(member))
        return add_list(walk, element, member);
    if (cJSON_IsObject(member))
        return strcmp(key, "value") == 0 || strcmp(key, "properties") == 0
                   ? add_bare_properties(walk, element, member)
                   : add_object(walk, element, key, member);
    if (cJSON_IsTrue(member) &&
        (strcmp(key, "ellipse") == 0 || strcmp(key, "capsule") == 0 || strcmp(key, "point") == 0))
        return add_child(walk, element, key) != NULL;
    for (size_t i = 0; i < RW_COUNT(nested); i++) {
        if (strcmp(key, nested[i].key) == 0)
            return add_scalar(walk, only_child(walk, element, nested[i].child), nested[i].attribute,
                              member);
    }
    return add_scalar(walk, element, key, member);
}

static const char *type_of(const cJSON *object, const char *otherwise) {
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, "type"));
    return type && strcmp(type, "tilelayer") != 0 ? type : otherwise;
}

static bool add_object(walking *walk, rw_element *parent, const char *name, const cJSON *object) {
    name = strcmp(name, "layer") == 0 ? type_of(object, name) : name;
    rw_element *element = rw_element_add(walk->document, parent, name, pass_brace(walk));
    bool is_fine = element != NULL;
    for (const cJSON *member = object->child; is_fine && member; member = member->next) {
        pass_string(walk);
        is_fine = add_member(walk, element, member);
    }
    return is_fine;
}

/* Old files do not say what they are. */
static const char *kind_of_file(const cJSON *root) {
    if (cJSON_GetObjectItemCaseSensitive(root, "folders") ||
        cJSON_GetObjectItemCaseSensitive(root, "propertyTypes") || !root->child)
        return "project";
    if (cJSON_HasObjectItem(root, "layers"))
        return type_of(root, "map");
    return type_of(root, cJSON_HasObjectItem(root, "tilewidth") ? "tileset" : "object");
}

/* cJSON stops at the fault, or one character past it. */
static const char *cause_at(const rw_tiled_document *document, size_t offset) {
    const char *text = document->text;
    for (size_t at = offset > 0 ? offset - 1 : 0; at <= offset && at < document->length; at++) {
        size_t before = at;
        while (before > 0 && strchr(" \t\r\n", text[before - 1]))
            before--;
        if (text[at] == '/')
            return "JSON has no comments";
        if (strchr("]}", text[at]) && before > 0 && text[before - 1] == ',')
            return "JSON allows no comma before a closing bracket";
    }
    return offset >= document->length ? "it is cut short" : "this is not valid JSON";
}

bool rw_tiled_document_parse_json(rw_tiled_document *document) {
    walking walk = {.document = document, .text.allocator = document->arena->allocator};
    size_t start = strcspn(document->text, "{");
    const char *end = document->text + start;
    size_t zero = strlen(document->text);
    if (zero < document->length)
        return rw_tiled_document_refuse(document, zero, "it holds a zero byte");
    cJSON *root = cJSON_ParseWithLengthOpts(end, document->length - start + 1, &end, true);
    size_t offset = (size_t)(end - document->text);
    if (!root)
        return rw_tiled_document_refuse(document, offset, cause_at(document, offset));
    bool is_fine = add_object(&walk, NULL, kind_of_file(root), root);
    cJSON_Delete(root);
    rw_buffer_free(&walk.text);
    return is_fine;
}
