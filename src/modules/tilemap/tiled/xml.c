#include "modules/tilemap/tiled/document.h"

#include <expat.h>
#include <string.h>

typedef struct parsing {
    rw_tiled_document *document;
    XML_Parser parser;
    size_t start;     /* of what the parser was given */
    rw_element *open; /* the innermost */
    rw_buffer text;
    bool has_failed;
} parsing;

static void stop(parsing *work) {
    work->has_failed = true;
    XML_StopParser(work->parser, XML_FALSE);
}

static size_t offset_now(const parsing *work) {
    XML_Index index = XML_GetCurrentByteIndex(work->parser);
    return work->start + (index > 0 ? (size_t)index : 0);
}

/* The tag is well formed, so its quoted runs are its attributes' values, in order. */
static void on_start(void *user, const char *name, const char **attributes) {
    parsing *work = user;
    const char *text = work->document->text;
    size_t at = offset_now(work);
    rw_element *element = rw_element_add(work->document, work->open, name, at);
    bool is_fine = element != NULL;
    for (; is_fine && *attributes; attributes += 2) {
        size_t quote = at + strcspn(text + at, "\"'");
        size_t end = (size_t)(strchr(text + quote + 1, text[quote]) - text);
        is_fine = rw_attribute_add(element, attributes[0], attributes[1], quote + 1, end);
        at = end + 1;
    }
    work->open = element;
    rw_buffer_clear(&work->text);
    if (!is_fine)
        stop(work);
}

static void on_end(void *user, const char *name) {
    (void)name;
    parsing *work = user;
    rw_element *element = work->open;
    if (work->has_failed)
        return;
    if (!element->first && work->text.length > 0)
        element->text = rw_arena_text(work->document->arena, work->text.bytes, work->text.length);
    work->open = element->parent;
    if (!element->text || work->text.failed)
        stop(work);
}

static void on_text(void *user, const char *text, int length) {
    parsing *work = user;
    rw_buffer_add(&work->text, text, (size_t)length);
}

/* Entities could blow a small file up, and Tiled writes none. */
static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_declarations) {
    (void)name, (void)system, (void)public;
    parsing *work = user;
    if (!has_declarations)
        return;
    rw_tiled_document_refuse(work->document, offset_now(work), "its DOCTYPE has declarations");
    stop(work);
}

static void explain(const parsing *work) {
    enum XML_Error error = XML_GetErrorCode(work->parser);
    bool is_cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
    if (error != XML_ERROR_NO_MEMORY && !work->has_failed)
        rw_tiled_document_refuse(work->document, offset_now(work),
                                 is_cut_short ? "it is cut short" : XML_ErrorString(error));
}

/* The text has been decoded already, whatever its declaration says. */
bool rw_tiled_document_parse_xml(rw_tiled_document *document) {
    parsing work = {.document = document,
                    .parser = XML_ParserCreate("UTF-8"),
                    .start = strcspn(document->text, "<"),
                    .text.allocator = document->arena->allocator};
    if (!work.parser)
        return false;
    XML_SetUserData(work.parser, &work);
    XML_SetElementHandler(work.parser, on_start, on_end);
    XML_SetCharacterDataHandler(work.parser, on_text);
    XML_SetStartDoctypeDeclHandler(work.parser, on_doctype);
    bool is_fine = XML_Parse(work.parser, document->text + work.start,
                             (int)(document->length - work.start), XML_TRUE) == XML_STATUS_OK;
    if (!is_fine)
        explain(&work);
    XML_ParserFree(work.parser);
    rw_buffer_free(&work.text);
    return is_fine;
}
