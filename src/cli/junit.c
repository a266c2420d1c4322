#include "cli/junit.h"

#include "core/base/utf8.h"

#include <string.h>

static bool is_xml_character(uint32_t code) {
    return code >= ' ' ? code != 0xFFFE && code != 0xFFFF : code && strchr("\t\n\r", (int)code);
}

static void add_escaped(rw_buffer *out, const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        uint32_t code = 0;
        size_t size = rw_utf8_decode(text, end, &code);
        if (size == 0 || !is_xml_character(code))
            rw_buffer_add_text(out, "\xEF\xBF\xBD");
        else if (size == 1 && strchr("<>&\"\r", *text))
            rw_buffer_format(out, "&#%u;", code);
        else
            rw_buffer_add(out, text, size);
        text += size ? size : 1;
    }
}

void rw_junit_begin(rw_buffer *out, size_t tests, size_t failures, double seconds) {
    rw_buffer_format(out,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                     "  <testsuite name=\"rowan\" tests=\"%zu\" failures=\"%zu\" time=\"%.3f\">\n",
                     tests, failures, seconds);
}

void rw_junit_add(rw_buffer *out, const rw_junit_case *test) {
    rw_buffer_add_text(out, "    <testcase classname=\"tests\" name=\"");
    add_escaped(out, test->name, strlen(test->name));
    rw_buffer_format(out, "\" time=\"%.3f\"", test->seconds);
    if (!test->failure) {
        rw_buffer_add_text(out, "/>\n");
        return;
    }
    rw_buffer_add_text(out, ">\n      <failure message=\"");
    add_escaped(out, test->failure, strlen(test->failure));
    rw_buffer_add_text(out, "\">");
    add_escaped(out, rw_buffer_text(test->details), test->details->length);
    rw_buffer_add_text(out, "</failure>\n    </testcase>\n");
}

void rw_junit_end(rw_buffer *out) {
    rw_buffer_add_text(out, "  </testsuite>\n</testsuites>\n");
}
