/* The lines that `rowan apply` takes. */
#include "authoring/session/state.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/text/characters.h"
#include "rowan/extend/engine.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct order {
    rw_session *session;
    rw_arena arena;
    const char **words; /* after the command's name */
    uint32_t count;
    const rw_value *value;
    rw_node node; /* the first word, of a command that starts with NODE */
} order;

static const rw_node nowhere;

static rw_status find_node(order *job, const char *text, rw_node *node) {
    rw_session *session = job->session;
    rw_world *world = session->world;
    *node = rw_session_find(session, text);
    if (!rw_node_is_null(*node))
        return RW_OK;
    bool is_ambiguous = false;
    if (text[0] == '#')
        rw_sync_resolve(session, text + 1, &is_ambiguous);
    rw_speller speller = {.typed = text[0] == '#' ? text + 1 : rw_path_name(text)};
    rw_node root = rw_world_root(world);
    rw_node namesake = nowhere;
    for (rw_node other = root; !rw_node_is_null(other = rw_node_next_within(world, other, root));) {
        const char *label = text[0] == '#' ? rw_node_id(world, other) : rw_node_name(world, other);
        namesake =
            rw_node_is_null(namesake) && strcmp(label, speller.typed) == 0 ? other : namesake;
        rw_speller_offer(&speller, label);
    }
    char path[256];
    rw_node_path(world, namesake, path, sizeof path);
    if (is_ambiguous)
        return rw_refuse(session, nowhere, "several nodes have the id '%s'", text + 1);
    if (*path)
        return rw_refuse(session, nowhere, "there is no node '%s'; did you mean '%s'?", text, path);
    return rw_refuse(session, nowhere, "there is no node '%s'%s", text, rw_speller_hint(&speller));
}

static rw_status find_parent(order *job, uint32_t index, rw_node *parent) {
    return find_node(job, index < job->count ? job->words[index] : "/", parent);
}

static rw_status find_nodes(order *job, uint32_t count, rw_nodes *nodes) {
    rw_node *found = rw_arena_alloc(&job->arena, count * sizeof *found);
    rw_status status = found ? RW_OK : RW_NO_MEMORY;
    for (uint32_t i = 0; i < count && status == RW_OK; i++)
        status = find_node(job, job->words[i], &found[i]);
    *nodes = (rw_nodes){found, count};
    return status;
}

static rw_status read_count(order *job, const char *text, uint64_t *count) {
    *count = strtoull(text, NULL, 10);
    if (*text && text[strspn(text, "0123456789")] == '\0')
        return RW_OK;
    return rw_refuse(job->session, nowhere, "expected a whole number from 0, not '%s'", text);
}

static rw_status add(order *job) {
    rw_status status = find_parent(job, 1, &job->node);
    return status == RW_OK ? rw_edit_add(job->session, job->words[0], job->node, NULL) : status;
}

static rw_status place(order *job) {
    rw_status status = find_parent(job, 1, &job->node);
    return status == RW_OK ? rw_edit_place(job->session, job->words[0], job->node, NULL) : status;
}

static rw_status set(order *job) {
    return rw_edit_set(job->session, job->node, job->words[1], job->value);
}

static rw_status unset(order *job) {
    return rw_edit_unset(job->session, job->node, job->words[1]);
}

static rw_status rename_node(order *job) {
    return rw_edit_rename(job->session, job->node, job->words[1]);
}

/* A node that has this parent already stays where it is. */
static rw_status reparent(order *job) {
    rw_node parent;
    rw_status status = find_parent(job, 1, &parent);
    bool stays = rw_node_equal(parent, rw_node_parent(job->session->world, job->node));
    return status == RW_OK
               ? rw_edit_move(job->session, job->node, parent, stays ? job->node : nowhere)
               : status;
}

static rw_status reorder(order *job) {
    const rw_world *world = job->session->world;
    rw_node parent = rw_node_parent(world, job->node);
    uint64_t index;
    rw_status status = read_count(job, job->words[1], &index);
    uint64_t passed = 0;
    rw_node before = rw_node_first_child(world, parent);
    for (; !rw_node_is_null(before) && (passed < index || rw_node_equal(before, job->node));
         before = rw_node_next_sibling(world, before))
        passed += !rw_node_equal(before, job->node);
    if (status == RW_OK && passed < index)
        return rw_refuse(job->session, job->node, "its index among its siblings is from 0 to %llu",
                         (unsigned long long)passed);
    return status == RW_OK ? rw_edit_move(job->session, job->node,
                                          rw_node_is_null(parent) ? job->node : parent, before)
                           : status;
}

static rw_status duplicate(order *job) {
    rw_nodes nodes;
    rw_status status = find_nodes(job, job->count, &nodes);
    return status == RW_OK ? rw_edit_duplicate(job->session, nodes, NULL) : status;
}

static rw_status delete_nodes(order *job) {
    rw_nodes nodes;
    rw_status status = find_nodes(job, job->count, &nodes);
    return status == RW_OK ? rw_edit_delete(job->session, nodes) : status;
}

static rw_status copy(order *job) {
    rw_buffer text = {.allocator = job->session->allocator};
    rw_nodes nodes;
    const char *file = job->words[job->count - 1];
    if (!rw_node_is_null(rw_session_find(job->session, file)))
        return rw_refuse(job->session, nowhere, "'%s' is a node; 'copy' takes a FILE last", file);
    rw_status status = find_nodes(job, job->count - 1, &nodes);
    if (status == RW_OK)
        status = rw_edit_copy(job->session, nodes, &text);
    if (status == RW_OK)
        status = rw_session_export(job->session, file, &text);
    rw_buffer_free(&text);
    return status;
}

static rw_status paste(order *job) {
    rw_blob clipboard = {0};
    rw_status status = find_parent(job, 1, &job->node);
    if (status == RW_OK)
        status = rw_session_import(job->session, job->words[0], &clipboard);
    if (status == RW_OK)
        status = rw_edit_paste(job->session, job->words[0], clipboard.bytes, clipboard.size,
                               job->node, NULL);
    rw_free(job->session->allocator, clipboard.bytes);
    return status;
}

static rw_status undo(order *job) {
    rw_status status = rw_session_undo(job->session);
    return status == RW_NOT_FOUND ? rw_refuse(job->session, nowhere, "there is nothing to undo")
                                  : status;
}

static rw_status redo(order *job) {
    rw_status status = rw_session_redo(job->session);
    return status == RW_NOT_FOUND ? rw_refuse(job->session, nowhere, "there is nothing to redo")
                                  : status;
}

static rw_status begin(order *job) {
    rw_session_begin_group(job->session, "Group");
    return RW_OK;
}

static rw_status end(order *job) {
    if (job->session->group_depth == 0)
        return rw_refuse(job->session, nowhere, "there is no 'begin' for this 'end'");
    rw_session_end_group(job->session);
    return RW_OK;
}

static rw_status play(order *job) {
    rw_engine *engine = NULL;
    uint64_t frames;
    rw_engine_options options = job->session->options.engine;
    options.seed = 0;
    rw_status status = read_count(job, job->words[0], &frames);
    if (status == RW_OK)
        status = rw_session_play(job->session, &options, &engine);
    if (status == RW_OK)
        status = rw_engine_start(engine);
    while (status == RW_OK && frames-- > 0 && !rw_engine_has_quit(engine))
        rw_engine_frame(engine, rw_engine_time(engine)->tick);
    if (status == RW_OK && rw_engine_diagnostics(engine)->errors > 0)
        status = RW_INVALID;
    rw_engine_destroy(engine);
    return status;
}

static rw_status recover(order *job) {
    const rw_engine_options *options = rw_engine_settings(job->session->engine);
    rw_nodes moved;
    rw_status status = rw_edit_recover(job->session, &moved);
    for (uint32_t i = 0; i < moved.count; i++) {
        char path[RW_PATH_SIZE];
        rw_node_path(job->session->world, moved.items[i], path, sizeof path);
        options->print(options->user, path, strlen(path));
    }
    return status;
}

static rw_status make_prefab(order *job) {
    return rw_edit_make_prefab(job->session, job->node, job->words[1], NULL);
}

static rw_status apply_override(order *job) {
    return rw_edit_apply_override(job->session, job->node, job->words[1]);
}

static rw_status revert_override(order *job) {
    return rw_edit_revert_override(job->session, job->node, job->words[1]);
}

static rw_status resolve(order *job) {
    rw_session *session = job->session;
    bool takes_theirs = strcmp(job->words[2], "theirs") == 0;
    if (!takes_theirs && strcmp(job->words[2], "ours") != 0)
        return rw_refuse(session, nowhere, "expected 'ours' or 'theirs', not '%s'", job->words[2]);
    if (rw_path_is_toml_or_ron(job->words[0]) &&
        rw_node_is_null(rw_session_find(session, job->words[0])))
        return rw_edit_resolve_in_file(session, job->words[0], job->words[1], takes_theirs);
    rw_status status = find_node(job, job->words[0], &job->node);
    return status == RW_OK ? rw_edit_resolve(session, job->node, job->words[1], takes_theirs)
                           : status;
}

static rw_status set_setting(order *job) {
    return rw_edit_set_setting(job->session, job->words[0], job->value);
}

static rw_status rename_property(order *job) {
    return rw_edit_rename_property(job->session, job->words[0], job->words[1]);
}

static rw_status rename_param(order *job) {
    return rw_edit_rename_param(job->session, job->words[0], job->words[1], job->words[2]);
}

static rw_status rename_layer(order *job) {
    return rw_edit_rename_layer(job->session, job->words[0], job->words[1]);
}

/* A command's operands say how its words are read: NODE first is looked up, VALUE is the rest of
 * the line, and `...` takes any number. */
static const struct command {
    const char *name, *operands;
    uint32_t least, most;
    rw_status (*run)(order *job);
    const char *help;
} commands[] = {
    {"add", "NAME [PARENT]", 1, 2, add, "Add an empty node"},
    {"place", "PREFAB [PARENT]", 1, 2, place, "Add an instance of a prefab"},
    {"set", "NODE KEY VALUE", 2, 2, set, "Set a key, or in an instance an override"},
    {"unset", "NODE KEY", 2, 2, unset, "Remove a key or an override"},
    {"rename", "NODE NAME", 2, 2, rename_node, "Rename a node, keeping references to it"},
    {"reparent", "NODE PARENT", 2, 2, reparent, "Move a node, keeping its world transform"},
    {"reorder", "NODE INDEX", 2, 2, reorder, "Move a node among its siblings; 0 is first"},
    {"duplicate", "NODE...", 1, UINT32_MAX, duplicate, "Copy subtrees in place"},
    {"delete", "NODE...", 1, UINT32_MAX, delete_nodes, "Remove subtrees"},
    {"copy", "NODE... FILE", 2, UINT32_MAX, copy, "Write subtrees to a clipboard file"},
    {"paste", "FILE [PARENT]", 1, 2, paste, "Add the nodes of a clipboard or a scene"},
    {"undo", "", 0, 0, undo, "Take back the last step"},
    {"redo", "", 0, 0, redo, "Make it again"},
    {"begin", "", 0, 0, begin, "Start a step of several commands"},
    {"end", "", 0, 0, end, "End it"},
    {"play", "FRAMES", 1, 1, play, "Play the edited scene headless, then stop"},
    {"recover", "", 0, 0, recover, "Lift buried nodes onto the terrain"},
    {"save-prefab", "NODE FILE", 2, 2, make_prefab,
     "Make a subtree a prefab, and an instance of it"},
    {"apply-override", "NODE KEY", 2, 2, apply_override, "Move an override into the prefab"},
    {"revert-override", "NODE KEY", 2, 2, revert_override, "Remove an override"},
    {"resolve", "NODE|FILE KEY SIDE", 3, 3, resolve, "Settle a merge conflict as ours or theirs"},
    {"set-project", "KEY VALUE", 1, 1, set_setting, "Change a setting of the project"},
    {"unset-project", "KEY", 1, 1, set_setting, "Remove one"},
    {"rename-property", "KEY NAME", 2, 2, rename_property, "In every scene, prefab and schema"},
    {"rename-param", "SCRIPT OLD NEW", 3, 3, rename_param, "In every scene and prefab"},
    {"rename-layer", "OLD NEW", 2, 2, rename_layer, "In the project, every scene and prefab"},
};

void rw_edit_describe(rw_buffer *out) {
    for (size_t i = 0; i < RW_COUNT(commands); i++)
        rw_buffer_format(out, "  %s %-*s%s\n", commands[i].name, 29 - (int)strlen(commands[i].name),
                         commands[i].operands, commands[i].help);
}

/* Within double quotes a backslash keeps `"` and `\`, and `\n` and `\t` are as in TOML. A word that
 * has quotes in its middle, as a key may, keeps them. NULL if the quotes are not closed. */
static const char *read_word(const char *at, char *out) {
    bool is_quoted = *at == '"';
    bool is_open = is_quoted;
    for (at += is_quoted; *at && (is_open || !rw_is(*at, RW_CLASS_SPACE)); at++) {
        const char *escape =
            is_quoted && *at == '\\' && at[1] ? strchr("\"\"\\\\n\nt\t", at[1]) : NULL;
        is_open ^= *at == '"' && (is_quoted || strchr(at + !is_open, '"'));
        if (escape && at[1] >= ' ')
            *out++ = escape[1], at++;
        else if (*at != '"' || !is_quoted)
            *out++ = *at;
    }
    *out = '\0';
    return is_open ? NULL : rw_skip(at, RW_CLASS_SPACE);
}

typedef struct value_fault {
    char message[512];
} value_fault;

static void keep_fault(void *user, const rw_diagnostic *diagnostic) {
    value_fault *fault = user;
    snprintf(fault->message, sizeof fault->message, "%s", diagnostic->message);
}

static rw_status read_value(order *job, const char *text) {
    value_fault fault = {"it goes on after the value"};
    const char *line = rw_arena_format(&job->arena, "value = %s", text);
    rw_value *root = NULL;
    rw_status status = line ? rw_parse_text(line, strlen(line), RW_SYNTAX_TOML,
                                            (rw_reporter){keep_fault, &fault}, &job->arena, &root)
                            : RW_NO_MEMORY;
    job->value = root ? root->first : NULL;
    if (status == RW_NO_MEMORY || (root && root->count == 1))
        return status;
    return rw_refuse(job->session, nowhere, "'%.200s' is not a TOML value: %s", text,
                     fault.message);
}

static rw_status read_words(order *job, const struct command *command, const char *at) {
    size_t length = strlen(at);
    bool takes_value = rw_ends_with(command->operands, "VALUE");
    char *room = rw_arena_alloc(&job->arena, length + 1);
    job->words = rw_arena_alloc(&job->arena, (length / 2 + 1) * sizeof *job->words);
    if (job->arena.failed)
        return RW_NO_MEMORY;
    for (; at && *at && job->count < command->most; room += strlen(room) + 1) {
        job->words[job->count++] = room;
        at = read_word(at, room);
    }
    if (!at)
        return rw_refuse(job->session, nowhere, "a double quote is not closed");
    if (job->count < command->least || takes_value != (*at != '\0'))
        return rw_refuse(
            job->session, nowhere, "expected '%s%s%s'%s", command->name,
            *command->operands ? " " : "", command->operands,
            *at && !takes_value && command->most ? "; a word with spaces takes double quotes" : "");
    rw_status status = takes_value ? read_value(job, at) : RW_OK;
    return status == RW_OK && strncmp(command->operands, "NODE ", 5) == 0
               ? find_node(job, job->words[0], &job->node)
               : status;
}

rw_status rw_edit_run(rw_session *session, const char *line) {
    char name[32];
    line = rw_skip(line, RW_CLASS_SPACE);
    size_t length = strcspn(line, " \t\r\n");
    if (*line == '\0' || *line == '#')
        return RW_OK;
    snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name), line);
    rw_speller speller = {.typed = name};
    for (const struct command *command = commands; command < commands + RW_COUNT(commands);
         command++) {
        rw_speller_offer(&speller, command->name);
        if (strcmp(command->name, name) != 0)
            continue;
        order job = {session, .arena.allocator = session->allocator};
        rw_status status = read_words(&job, command, rw_skip(line + length, RW_CLASS_SPACE));
        status = status == RW_OK ? command->run(&job) : status;
        rw_arena_free(&job.arena);
        return status;
    }
    return rw_refuse(session, nowhere, "unknown editing command '%s'%s", name,
                     rw_speller_hint(&speller));
}
