/* The folder that an export goes to. Outside the draft, nothing in it is removed or replaced unless
 * the manifest lists it. */
#include "authoring/export/exporter.h"
#include "core/base/path.h"
#include "platform/files.h"
#include "rowan/extend/buffer.h"

#include <stdio.h>
#include <string.h>

#define DRAFT_NAME ".rowan-draft"

/* The manifest is this and then the paths, each ending with a zero byte. */
static const char heading[] = "The files that rowan export wrote here, and will replace.\n";

static rw_status refuse_all_but_a_draft(void *context, const char *name) {
    (void)context;
    return strcmp(name, DRAFT_NAME) == 0 ? RW_OK : RW_EXISTS;
}

static bool may_be_used(rw_exporter *job, const char *folder) {
    if (rw_path_within(job->destination, job->root))
        return rw_export_fail(job, folder, "cannot export to a folder that holds the project");
    if (!rw_lock_take(&job->lock, job->destination, 0))
        return rw_export_fail(job, folder, "another export to this folder is under way");
    if (rw_file_is(job->files, rw_export_join(job, folder, RW_EXPORT_MANIFEST), RW_FILE_REGULAR) ||
        job->files->list(job->files->user, folder, refuse_all_but_a_draft, NULL) == RW_OK)
        return true;
    return rw_export_fail(job, folder,
                          "the folder is neither empty nor an earlier export; name another");
}

bool rw_destination_open(rw_exporter *job, const char *folder) {
    char *with_slash = rw_arena_format(&job->arena, "%s/", folder);
    job->has_made_destination = rw_entry_at(folder) == RW_ENTRY_NONE;
    if (!with_slash || rw_file_make_folders(job->files, with_slash) != RW_OK)
        return rw_export_cannot(job, "make", folder);
    if (job->files->resolve(job->files->user, with_slash, job->destination) != RW_OK)
        return rw_export_cannot(job, "export to", folder);
    if (!may_be_used(job, folder))
        return false;
    const char *draft = rw_export_join(job, job->destination, DRAFT_NAME);
    rw_remove_tree(draft);
    if (job->files->make_folder(job->files->user, draft) != RW_OK)
        return rw_export_cannot(job, "write to", folder);
    job->draft = draft;
    return true;
}

void rw_destination_close(rw_exporter *job) {
    if (job->draft)
        rw_remove_tree(job->draft);
    if (job->draft && job->has_made_destination)
        rw_remove_empty_folder(job->destination); /* which fails unless the export did */
    rw_lock_release(&job->lock);
}

static bool read_manifest(rw_exporter *job, const char *file, rw_texts *names) {
    char *bytes = NULL;
    size_t size = 0;
    rw_status status = rw_file_read(job->files, job->arena.allocator, file, &bytes, &size);
    if (status == RW_NOT_FOUND)
        return true;
    bool is_sound = status == RW_OK && strcmp(bytes, heading) == 0;
    for (size_t at = sizeof heading; is_sound && at < size; at += strlen(bytes + at) + 1) {
        const char *name = rw_export_join(job, "", bytes + at);
        const char *framed = rw_arena_format(&job->arena, "/%s/", name);
        is_sound = framed && !strstr(framed, "/../") && !strstr(framed, "//");
        rw_export_note(job, names, name);
    }
    rw_free(job->arena.allocator, bytes);
    return is_sound ||
           rw_export_fail(job, file, "cannot read the list of the earlier export's files");
}

static bool write_manifest(rw_exporter *job, const char *file, const rw_texts *earlier) {
    const rw_texts *lists[] = {&job->written, earlier};
    rw_buffer text = {.allocator = job->arena.allocator};
    rw_buffer_add(&text, heading, sizeof heading);
    for (size_t list = 0; list < RW_COUNT(lists) && lists[list]; list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++)
            rw_buffer_add(&text, lists[list]->items[i], strlen(lists[list]->items[i]) + 1);
    }
    rw_status status = text.failed || job->arena.failed
                           ? RW_NO_MEMORY
                           : rw_file_replace(job->files, file, text.bytes, text.length);
    rw_buffer_free(&text);
    return status == RW_OK ||
           rw_export_fail(job, file, "cannot write it: %s", rw_status_text(status));
}

/* Through a link, as from game/ to the project itself, the export would reach other files. */
static bool pass_no_link(rw_exporter *job, const rw_texts *names) {
    for (uint32_t i = 0; i < names->count; i++) {
        char path[RW_PATH_SIZE];
        if (!rw_path_join(job->destination, names->items[i], path))
            return rw_export_fail(job, names->items[i], "its path is too long");
        while (rw_path_to_parent(path) && strlen(path) > strlen(job->destination)) {
            if (rw_entry_at(path) == RW_ENTRY_LINK)
                return rw_export_fail(job, path, "a link is in the way of the export");
        }
    }
    return true;
}

static bool replace_only_their_own(rw_exporter *job, const rw_texts *earlier) {
    rw_map own = {0};
    for (uint32_t i = 0; i < earlier->count; i++)
        job->arena.failed |= !rw_map_put(job->arena.allocator, &own, earlier->items[i],
                                         strlen(earlier->items[i]), 0);
    bool fine = true;
    for (uint32_t i = 0; fine && i < job->written.count; i++) {
        const char *name = job->written.items[i];
        const char *path = rw_export_join(job, job->destination, name);
        rw_entry_kind kind = rw_entry_at(path);
        if (kind != RW_ENTRY_NONE && kind != RW_ENTRY_FOLDER &&
            !rw_map_get(&own, name, strlen(name)))
            fine = rw_export_fail(job, path, "this is in the way, and no export wrote it");
    }
    rw_map_free(job->arena.allocator, &own);
    return fine;
}

static bool none_is_in_use(rw_exporter *job, const rw_texts *earlier) {
    for (uint32_t i = 0; i < earlier->count; i++) {
        const char *path = rw_export_join(job, job->destination, earlier->items[i]);
        if (rw_file_is_in_use(path))
            return rw_export_fail(job, path, "it is in use; close the game, and export again");
    }
    return true;
}

/* With the folders that this leaves empty. */
static bool remove_earlier(rw_exporter *job, const rw_texts *earlier) {
    for (uint32_t i = 0; i < earlier->count; i++) {
        char path[RW_PATH_SIZE];
        rw_path_join(job->destination, earlier->items[i], path);
        if (!rw_remove_file(path))
            return rw_export_cannot(job, "remove", path);
        while (rw_path_to_parent(path) && strlen(path) > strlen(job->destination))
            rw_remove_empty_folder(path);
    }
    return true;
}

static bool move_into_place(rw_exporter *job) {
    for (uint32_t i = 0; i < job->written.count; i++) {
        char path[RW_PATH_SIZE];
        rw_path_join(job->destination, job->written.items[i], path);
        if (rw_file_make_folders(job->files, path) != RW_OK ||
            !rw_move_file(rw_export_join(job, job->draft, job->written.items[i]), path))
            return rw_export_cannot(job, "write", path);
    }
    return true;
}

/* While files move, the manifest lists the old and the new, so the next export can mend this one if
 * it is cut short. */
bool rw_destination_commit(rw_exporter *job) {
    const char *manifest = rw_export_join(job, job->destination, RW_EXPORT_MANIFEST);
    rw_texts earlier = {0};
    bool fine = read_manifest(job, manifest, &earlier) && pass_no_link(job, &earlier) &&
                pass_no_link(job, &job->written) && replace_only_their_own(job, &earlier) &&
                none_is_in_use(job, &earlier) && write_manifest(job, manifest, &earlier) &&
                remove_earlier(job, &earlier) && move_into_place(job) &&
                write_manifest(job, manifest, NULL);
    rw_array_free(job->arena.allocator, &earlier);
    return fine;
}
