/* Moving files. This cannot wait for a save, so it is one: the references and the move go to the
 * disk together, with every other unsaved change. Undoing it is a move the other way. */
#include "authoring/check/file_names.h"
#include "authoring/commands/instances.h"
#include "authoring/commands/rewriting.h"
#include "core/base/path.h"
#include "platform/paths.h"

static rw_status check_move(rw_session *session, const char *from, const char *to) {
    static const rw_node nowhere;
    char full[RW_PATH_SIZE];
    rw_status status = rw_library_locate(session->library, from, full);
    if (status != RW_OK &&
        !(status == RW_DENIED && rw_file_is(&session->unsaved.disk, full, RW_FILE_REGULAR)))
        return rw_refuse(session, nowhere, "cannot move '%s': %s", from,
                         rw_library_failure_text(status));
    if (*from == '\0' || rw_inventory_role(session->engine, from) == RW_ROLE_PROJECT)
        return rw_refuse(session, nowhere,
                         "the project file, and the root that it marks, stay where they are");
    if (rw_path_within("components", from) &&
        rw_inventory_role(session->engine, from) <= RW_ROLE_SCHEMA)
        return rw_refuse(session, nowhere,
                         "'%s' names a component by its place, so it cannot be moved", from);
    if (rw_path_is_toml_or_ron(from) && rw_path_is_toml_or_ron(to) &&
        strcasecmp(strrchr(from, '.'), strrchr(to, '.')) != 0)
        return rw_refuse(session, nowhere,
                         "a move would not change the syntax of '%s'; 'rowan convert' does", from);
    if (rw_path_within(from, to))
        return rw_refuse(session, nowhere, "cannot move '%s' into itself", from);
    if (rw_why_no_name_here(to))
        return rw_refuse(session, nowhere, "Windows cannot hold the name '%s': %s", to,
                         rw_why_no_name_here(to));
    bool is_respelled =
        rw_is_other_spelling(from, to) && strncmp(from, to, (size_t)(rw_path_name(to) - to)) == 0;
    if (!is_respelled && !rw_library_is_free(session->library, to))
        return rw_refuse(session, nowhere, "there is already something at '%s'", to);
    rw_path_join(session->unsaved.root, to, full);
    while (rw_path_to_parent(full) && !rw_file_is(&session->unsaved.disk, full, RW_FILE_FOLDER))
        continue;
    char real[RW_PATH_SIZE];
    if (strchr(to, '/') &&
        session->unsaved.disk.resolve(session->unsaved.disk.user, full, real) == RW_OK &&
        !rw_path_within(session->unsaved.real_root, real))
        return rw_refuse(session, nowhere, "'%s' leads out of the project", to);
    return RW_OK;
}

static rw_status follow_scene(rw_session *session, const rw_file_move *move) {
    const char *rest =
        *session->file->path ? rw_path_within(move->from, session->file->path) : NULL;
    char full[RW_PATH_SIZE];
    if (!rest)
        return RW_OK;
    const char *path = rw_arena_format(&session->arena, "%s%s%s", move->to, *rest ? "/" : "", rest);
    const char *shown = path && rw_path_join(session->unsaved.root, path, full)
                            ? rw_arena_string(&session->arena, full)
                            : NULL;
    rw_open_file *file;
    rw_status status = shown ? rw_unsaved_open(&session->unsaved, path, &file) : RW_NO_MEMORY;
    if (status == RW_OK) {
        session->file = file;
        session->shown_path = shown;
    }
    return status;
}

rw_status rw_session_make_move(rw_session *session, const rw_file_move *move) {
    rw_status status = rw_session_lock(session);
    if (status != RW_OK)
        return status;
    rw_mark start = rw_command_begin(session);
    rw_file_change change = {RW_FILE_MOVE, move->from, move->to, NULL, 0};
    status = check_move(session, move->from, move->to);
    if (status == RW_OK && move->relinks)
        status = rw_relink_project(session, move->from, move->to);
    session->revision++;
    if (status == RW_OK)
        status = rw_session_write(session, &change, move->relinks);
    if (status == RW_OK)
        status = follow_scene(session, move);
    rw_session_unlock(session);
    session->prefabs_are_stale = true;
    return rw_command_end_unlogged(session, start, status);
}

static rw_status move_for_good(rw_session *session, const char *from, const char *to, bool relinks,
                               const char *label) {
    char clean_from[RW_PATH_SIZE];
    char clean_to[RW_PATH_SIZE];
    if (rw_path_clean(from, clean_from) != RW_OK || rw_path_clean(to, clean_to) != RW_OK)
        return rw_refuse(session, (rw_node){0}, "'%s' and '%s' must both lie inside the project",
                         from, to);
    rw_file_move move = {rw_arena_format(&session->arena, "%s", clean_from),
                         rw_arena_format(&session->arena, "%s", clean_to), relinks};
    if (!move.from || !move.to ||
        !rw_array_reserve(session->allocator, &session->steps, session->steps.count + 1))
        return RW_NO_MEMORY;
    rw_status status = rw_session_make_move(session, &move);
    if (status == RW_OK)
        rw_session_keep_move(session, move, label);
    return status;
}

rw_status rw_edit_move_file(rw_session *session, const char *from, const char *to) {
    rw_status status = rw_session_mend_instances(session);
    return status == RW_OK ? move_for_good(session, from, to, true, "Move file") : status;
}

static const char *place_in_trash(rw_session *session, const char *path) {
    const char *folder = rw_new_id(session, NULL);
    return folder ? rw_arena_format(&session->arena, ".rowan/trash/%s/%s", folder, path) : NULL;
}

rw_status rw_edit_trash_file(rw_session *session, const char *path) {
    char clean[RW_PATH_SIZE];
    if (rw_path_clean(path, clean) == RW_OK && rw_path_within(clean, session->file->path))
        return rw_refuse(session, (rw_node){0}, "'%s' holds the open scene; open another first",
                         path);
    const char *to = place_in_trash(session, path);
    return to ? move_for_good(session, path, to, false, "Delete file") : RW_NO_MEMORY;
}

/* It is made in the trash and moved from there, so undoing it loses nothing that is written later.
 */
rw_status rw_edit_create_file(rw_session *session, const char *path, const char *text) {
    const rw_files *disk = &session->unsaved.disk;
    char clean[RW_PATH_SIZE];
    char full[RW_PATH_SIZE];
    if (rw_path_clean(path, clean) != RW_OK || !*clean)
        return rw_refuse(session, (rw_node){0}, "'%s' must lie inside the project", path);
    const char *draft = place_in_trash(session, rw_path_name(clean));
    rw_status status =
        draft && rw_path_join(session->unsaved.root, draft, full) ? RW_OK : RW_NO_MEMORY;
    if (status == RW_OK)
        status = text ? rw_file_replace(disk, full, text, strlen(text))
                      : rw_file_make_folders(disk, full);
    if (status == RW_OK && !text)
        status = disk->make_folder(disk->user, full);
    if (status != RW_OK)
        return rw_refuse(session, (rw_node){0}, "cannot make '%s': %s", path,
                         rw_status_text(status));
    return move_for_good(session, draft, clean, false, "New file");
}
