/* Brings the licences of what an export holds. Those of libraries come from their packages. */
#include "authoring/export/exporter.h"
#include "core/base/path.h"
#include "platform/process.h"

#include <ctype.h>
#include <string.h>

#define COMMON_FOLDER "/usr/share/common-licenses"

static const char *name_for(rw_exporter *job, const char *subject) {
    const char *name = rw_arena_format(&job->arena, "licences/%s.txt", subject);
    return name ? name : "";
}

static bool bring_licences_after(rw_exporter *job, const char *notice, const char *mark) {
    for (const char *at = notice; (at = strstr(at, mark));) {
        at += strlen(mark);
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) ||
               (at[length] && strchr("-.", at[length]) && isalnum((unsigned char)at[length + 1])))
            length++;
        const char *licence = rw_arena_text(&job->arena, at, length);
        const char *source = rw_export_join(job, COMMON_FOLDER, licence ? licence : "");
        const char *name = name_for(job, rw_path_name(source));
        if (rw_file_is(job->files, source, RW_FILE_REGULAR) && !rw_draft_has(job, name) &&
            !rw_draft_add_copy(job, name, source, false))
            return false;
    }
    return true;
}

/* Debian's notices lack the text of a common licence, and give its path or its name. */
static bool bring_common_licences(rw_exporter *job, const char *notice) {
    return bring_licences_after(job, notice, COMMON_FOLDER "/") &&
           bring_licences_after(job, notice, "License: ");
}

/* Lines of `PACKAGE[:ARCHITECTURE]: PATH`. A package may know /usr/lib as /lib, so both are asked
 * for. The program fails if any path has no owner, and still lists the others. */
static void ask_for_owners(rw_exporter *job, rw_buffer *owners) {
    rw_texts words = {0};
    rw_export_note(job, &words, "dpkg-query");
    rw_export_note(job, &words, "--search");
    for (uint32_t i = 0; i < job->libraries.count; i++) {
        const char *library = job->libraries.items[i];
        rw_export_note(job, &words, library);
        if (rw_path_within("/usr", library))
            rw_export_note(job, &words, library + strlen("/usr"));
    }
    if (!job->arena.failed && rw_array_push(job->arena.allocator, &words, NULL))
        rw_process_run(words.items, true, owners);
    job->arena.failed |= owners->failed;
    rw_array_free(job->arena.allocator, &words);
}

static const char *owner_of(rw_exporter *job, const char *owners, const char *library) {
    for (const char *at = owners; *at; at += strspn(at, "\n")) {
        const char *line = rw_arena_text(&job->arena, at, strcspn(at, "\n"));
        const char *path = line ? strstr(line, ": /") : NULL;
        char real[RW_PATH_SIZE];
        if (path && job->files->resolve(job->files->user, path + 2, real) == RW_OK &&
            strcmp(real, library) == 0)
            return rw_arena_text(&job->arena, line, strcspn(line, ":,"));
        at += strcspn(at, "\n");
    }
    return NULL;
}

static bool bring_notice(rw_exporter *job, const char *library, const char *package,
                         rw_buffer *index) {
    const char *source =
        package ? rw_arena_format(&job->arena, "/usr/share/doc/%s/copyright", package) : NULL;
    char *notice;
    size_t size;
    if (!source ||
        rw_file_read(job->files, job->arena.allocator, source, &notice, &size) != RW_OK) {
        rw_report(&job->diagnostics, RW_WARNING, (rw_location){.file = library},
                  "its licence was not found; put that in licences/ before you pass the game on");
        return job->diagnostics.errors == 0;
    }
    rw_buffer_format(index, "%-40s %s.txt\n", rw_path_name(library), package);
    const char *name = name_for(job, package);
    bool fine = rw_draft_has(job, name) ||
                (rw_draft_add_text(job, name, notice, size) && bring_common_licences(job, notice));
    rw_free(job->arena.allocator, notice);
    return fine;
}

/* Those of the works that are compiled into the program lie beside Rowan's player. */
static bool bring_own_notices(rw_exporter *job) {
    const char *folder = rw_export_join(job, job->players, "licences");
    rw_listing notices;
    bool fine =
        (rw_folder_list(job->files, &job->arena, folder, &notices) == RW_OK && notices.count > 0) ||
        rw_export_fail(job, folder, "the licences that must go with a game are missing");
    for (uint32_t i = 0; fine && i < notices.count; i++) {
        const char *source = rw_export_join(job, folder, notices.names[i]);
        char *notice = NULL;
        size_t size;
        fine = rw_file_read(job->files, job->arena.allocator, source, &notice, &size) == RW_OK
                   ? rw_draft_add_text(job, rw_export_join(job, "licences", notices.names[i]),
                                       notice, size) &&
                         bring_common_licences(job, notice)
                   : rw_export_cannot(job, "read", source);
        rw_free(job->arena.allocator, notice);
    }
    return fine;
}

bool rw_export_licences(rw_exporter *job) {
    rw_buffer owners = {.allocator = job->arena.allocator};
    rw_buffer index = {.allocator = job->arena.allocator};
    rw_buffer_add_text(&index, "This game runs on Rowan (Rowan.txt). The other files here are the\n"
                               "notices of the works that Rowan holds or uses.\n");
    bool fine = bring_own_notices(job);
    if (job->libraries.count > 0) {
        rw_buffer_add_text(
            &index,
            "\nThe libraries in lib/ are unchanged copies, and you may replace them. Each notice\n"
            "below is named after the package that its library came from.\n\n");
        ask_for_owners(job, &owners);
    }
    for (uint32_t i = 0; fine && i < job->libraries.count; i++) {
        const char *library = job->libraries.items[i];
        fine = bring_notice(job, library, owner_of(job, rw_buffer_text(&owners), library), &index);
    }
    job->arena.failed |= index.failed;
    fine = fine && rw_draft_add_text(job, "licences/README.txt", index.bytes, index.length);
    rw_buffer_free(&owners);
    rw_buffer_free(&index);
    return fine;
}
