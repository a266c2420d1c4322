#include "authoring/export/ignore_rules.h"

#include "core/base/spelling.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>

static rw_ignore_rule read_line(rw_arena *arena, const char *line, size_t length) {
    rw_ignore_rule rule = {.is_negated = *line == '!'};
    line += rule.is_negated;
    length -= rule.is_negated;
    while (length > 1 && strchr(" \t", line[length - 1]) && line[length - 2] != '\\')
        length--;
    rule.wants_folder = length > 0 && line[length - 1] == '/';
    length -= rule.wants_folder;
    bool is_rooted = length > 0 && *line == '/';
    rule.pattern = rw_arena_format(arena, "%s%.*s", memchr(line, '/', length) ? "" : "**/",
                                   (int)length - is_rooted, line + is_rooted);
    return rule;
}

const rw_ignore_rule *rw_ignore_rules_add(rw_arena *arena, const rw_ignore_rule *earlier,
                                          const char *folder, const char *text) {
    while (*(text += strspn(text, "\r\n"))) {
        size_t length = strcspn(text, "\r\n");
        if (*text != '#') {
            rw_ignore_rule rule = read_line(arena, text, length);
            rule.earlier = earlier;
            rule.folder_length = *folder ? strlen(folder) + 1 : 0;
            earlier = rule.pattern ? rw_arena_copy(arena, &rule, sizeof rule) : NULL;
        }
        text += length;
    }
    return earlier;
}

static const char *next_part(const char *path) {
    path += strcspn(path, "/");
    return path + (*path == '/');
}

static bool first_parts_match(const char *pattern, const char *path) {
    char wanted[RW_PATH_SIZE];
    char name[RW_PATH_SIZE];
    snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(pattern, "/"), pattern);
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "/"), path);
    return rw_path_matches(wanted, name);
}

/* A part that is two stars stands for any number of folders. Only the latest need ever take more.
 */
static bool matches(const char *pattern, const char *path) {
    const char *after_stars = NULL;
    const char *taken = NULL;
    while (*path) {
        if (strcmp(pattern, "**") == 0)
            return true;
        if (rw_has_prefix(pattern, "**/")) {
            pattern = after_stars = next_part(pattern);
            taken = path;
        } else if (first_parts_match(pattern, path)) {
            pattern = next_part(pattern);
            path = next_part(path);
        } else if (after_stars) {
            pattern = after_stars;
            path = taken = next_part(taken);
        } else {
            return false;
        }
    }
    return !*pattern;
}

const rw_ignore_rule *rw_ignore_rules_match(const rw_ignore_rule *rules, const char *path,
                                            bool is_folder) {
    for (; rules; rules = rules->earlier) {
        if ((is_folder || !rules->wants_folder) &&
            matches(rules->pattern, path + rules->folder_length))
            break;
    }
    return rules;
}
