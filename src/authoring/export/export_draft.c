/* Puts files into the draft of an export. */
#include "authoring/export/exporter.h"
#include "platform/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool rw_export_fail(rw_exporter *job, const char *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    rw_report_list(&job->diagnostics, RW_ERROR, (rw_location){.file = file}, format, values);
    va_end(values);
    return false;
}

bool rw_export_cannot(rw_exporter *job, const char *action, const char *file) {
    return rw_export_fail(job, file, "cannot %s it: %s", action,
                          strerror(job->arena.failed ? ENOMEM : errno));
}

const char *rw_export_join(rw_exporter *job, const char *folder, const char *name) {
    const char *path = job->arena.failed ? NULL
                                         : rw_arena_format(&job->arena, "%s%s%s", folder,
                                                           *folder && *name ? "/" : "", name);
    return path ? path : "";
}

void rw_export_note(rw_exporter *job, rw_texts *list, const char *text) {
    job->arena.failed |= !text || !rw_array_push(job->arena.allocator, list, text);
}

static FILE *create(rw_exporter *job, const char *name, bool is_program) {
    char path[RW_PATH_SIZE];
    rw_export_note(job, &job->written, name);
    if (snprintf(path, sizeof path, "%s/%s", job->draft, name) >= RW_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    if (job->arena.failed || rw_file_make_folders(job->files, path) != RW_OK)
        return NULL;
    return rw_create_file(path, is_program);
}

static bool finish(rw_exporter *job, const char *name, FILE *file) {
    bool is_whole = file && !ferror(file);
    if (file && fclose(file) != 0)
        is_whole = false;
    return is_whole || rw_export_cannot(job, "write", rw_export_join(job, job->destination, name));
}

bool rw_draft_add_text(rw_exporter *job, const char *name, const char *text, size_t size) {
    FILE *file = create(job, name, false);
    if (file)
        fwrite(text, 1, size, file);
    return finish(job, name, file);
}

bool rw_draft_add_copy(rw_exporter *job, const char *name, const char *source, bool is_program) {
    FILE *original = rw_open_file(source);
    if (!original)
        return rw_export_cannot(job, "read", source);
    FILE *copy = create(job, name, is_program);
    char block[1 << 16];
    while (copy && !ferror(copy) && !ferror(original) && !feof(original))
        fwrite(block, 1, fread(block, 1, sizeof block, original), copy);
    bool was_read = !ferror(original) || rw_export_cannot(job, "read", source);
    bool was_written = finish(job, name, copy);
    fclose(original);
    return was_read && was_written;
}

bool rw_draft_has(const rw_exporter *job, const char *name) {
    for (uint32_t i = job->written.count; i-- > 0;) {
        if (strcmp(job->written.items[i], name) == 0)
            return true;
    }
    return false;
}

void rw_draft_drop(rw_exporter *job, const char *name) {
    for (uint32_t i = job->written.count; i-- > 0;) {
        if (strcmp(job->written.items[i], name) == 0)
            job->written.items[i] = job->written.items[--job->written.count];
    }
}
