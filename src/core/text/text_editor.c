/* Finds where a text differs from what is wanted. Each pass replaces every value that it can, up
 * to the first change of structure; then the text is parsed again. So a commit ends only when the
 * parser agrees with it. */
#include "core/text/text_editor.h"

#include "core/text/splice.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A container that needs more members added or removed than this is written afresh. */
    MOST_STEPS = 24,
    MOST_PASSES = 4096,
};

void rw_text_editor_start(rw_text_editor *editor, const rw_allocator *allocator, rw_syntax syntax,
                          const char *newline) {
    *editor = (rw_text_editor){.syntax = syntax,
                               .newline = newline,
                               .source = {.allocator = allocator, .name = ""},
                               .parsed.allocator = allocator,
                               .arena.allocator = allocator};
    editor->source.diagnostics = &editor->unheard;
}

void rw_text_editor_free(rw_text_editor *editor) {
    rw_source_free(&editor->source);
    rw_arena_free(&editor->parsed);
    rw_arena_free(&editor->arena);
    rw_array_free(editor->source.allocator, &editor->cuts);
}

static rw_status parse(rw_text_editor *editor, const char *text, size_t length) {
    rw_value *root = NULL;
    rw_arena_reset(&editor->parsed);
    rw_status status = rw_source_set_text(&editor->source, text, length);
    if (status == RW_OK)
        status = rw_parse(&editor->source, editor->syntax, NULL, &editor->parsed, &root);
    editor->root = root;
    return status;
}

rw_status rw_text_editor_open(rw_text_editor *editor, const char *text, size_t length) {
    rw_arena_reset(&editor->arena);
    editor->cuts.count = 0;
    editor->wanted = NULL;
    return parse(editor, text, length);
}

rw_value *rw_text_editor_edit(rw_text_editor *editor) {
    if (!editor->wanted)
        editor->wanted = rw_value_copy(&editor->arena, editor->root);
    return editor->wanted;
}

/* The functions below give true once they have changed the structure, which ends the pass. */

static bool mend(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted);

static bool remove_member(rw_splicer *splicer, const rw_trail *member) {
    if (splicer->syntax == RW_SYNTAX_TOML)
        rw_toml_splice_out(splicer, member);
    else
        rw_splice_out_of_brackets(splicer, member->outer->value, member->value);
    return true;
}

/* A value that is not in one piece is removed, and the next pass finds it missing. */
static bool replace(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted) {
    if (!rw_is_inline(splicer, trail))
        return !trail->outer || remove_member(splicer, trail);
    rw_splice_value(splicer, trail, wanted);
    return false;
}

static bool insert_member(rw_splicer *splicer, const rw_trail *container, const rw_value *previous,
                          const rw_value *member, const rw_value *wanted) {
    if (splicer->syntax == RW_SYNTAX_TOML)
        rw_toml_splice_in(splicer, container, previous, member);
    else if (rw_draft_entry(splicer, container->value, member))
        rw_splice_into_brackets(splicer, container->value, previous);
    else
        replace(splicer, container, wanted);
    return true;
}

static bool is_same(const rw_splicer *splicer, const rw_value *old, const rw_value *wanted) {
    bool is_unit = old->kind == RW_VALUE_NULL && splicer->syntax == RW_SYNTAX_RON &&
                   (old->style & RW_STYLE_MASK) == RW_STYLE_PARENTHESES;
    if (is_unit && rw_value_has_members(wanted) && !wanted->first && !wanted->tag)
        return true;
    return rw_value_equal(old, wanted);
}

/* Changes the first key that only one of the tables has. False if there is none. */
static bool mend_keys(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted) {
    const rw_value *old = trail->value;
    const rw_value *previous = NULL;
    for (const rw_value *member = wanted->first; member; member = member->next) {
        const rw_value *next = previous ? previous->next : old->first;
        const rw_value *found = rw_value_counterpart(old, member, next);
        if (found) {
            previous = found;
            continue;
        }
        rw_trail replaced = {next, trail};
        if (next && !rw_value_counterpart(wanted, next, NULL) && rw_is_inline(splicer, &replaced) &&
            rw_splice_key(splicer, &replaced, member))
            return true;
        return insert_member(splicer, trail, previous, member, wanted);
    }
    const rw_value *guess = NULL;
    for (const rw_value *member = old->first; member && old->count > wanted->count;
         member = member->next) {
        guess = rw_value_counterpart(wanted, member, guess);
        if (!guess)
            return remove_member(splicer, &(rw_trail){member, trail});
    }
    return false;
}

static const rw_value *item_at(const rw_value *array, uint32_t index) {
    const rw_value *item = array->first;
    while (index-- > 0)
        item = item->next;
    return item;
}

static bool are_alike(const rw_value *first, const rw_value *second) {
    if (first->tag && second->tag)
        return strcmp(first->tag, second->tag) == 0;
    return false;
}

/* The index of an item that the longer list has and the shorter one lacks: the first that differs,
 * passing over those that merely differ inside while a later one will serve. */
static uint32_t find_extra_item(const rw_value *longer, const rw_value *shorter) {
    uint32_t index = 0;
    const rw_value *item = longer->first;
    for (const rw_value *other = shorter->first; other; other = other->next, item = item->next) {
        if (!rw_value_equal(item, other) &&
            (!are_alike(item, other) || rw_value_equal(item->next, other)))
            break;
        index++;
    }
    return index;
}

static bool mend_length(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted) {
    const rw_value *old = trail->value;
    if (old->count > wanted->count)
        return remove_member(splicer,
                             &(rw_trail){item_at(old, find_extra_item(old, wanted)), trail});
    if (old->count == wanted->count)
        return false;
    uint32_t index = find_extra_item(wanted, old);
    return insert_member(splicer, trail, index ? item_at(old, index - 1) : NULL,
                         item_at(wanted, index), wanted);
}

static bool mend_members(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted) {
    bool is_table = wanted->kind == RW_VALUE_TABLE;
    if (is_table ? mend_keys(splicer, trail, wanted) : mend_length(splicer, trail, wanted))
        return true;
    const rw_value *old = trail->value->first;
    for (const rw_value *member = wanted->first; member; member = member->next, old = old->next) {
        if (is_table)
            old = rw_value_counterpart(trail->value, member, old);
        if (mend(splicer, &(rw_trail){old, trail}, member))
            return true;
    }
    return false;
}

static bool has_only_tables(const rw_value *array) {
    for (const rw_value *item = array->first; item; item = item->next) {
        if (item->kind != RW_VALUE_TABLE)
            return false;
    }
    return true;
}

static bool can_mend_members(const rw_splicer *splicer, const rw_trail *trail,
                             const rw_value *wanted) {
    const rw_value *old = trail->value;
    if (!rw_value_has_members(old) || old->kind != wanted->kind)
        return false;
    if (!rw_is_inline(splicer, trail))
        return old->kind == RW_VALUE_TABLE || has_only_tables(wanted);
    bool is_tuple = old->kind == RW_VALUE_ARRAY && (old->style & RW_STYLE_MASK) != RW_STYLE_PLAIN;
    return labs((long)old->count - (long)wanted->count) <= MOST_STEPS &&
           (!is_tuple || wanted->first);
}

static bool mend(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted) {
    const rw_value *old = trail->value;
    if (!can_mend_members(splicer, trail, wanted) || (!old->first && !wanted->first))
        return !is_same(splicer, old, wanted) && replace(splicer, trail, wanted);
    bool has_same_tag = old->tag == wanted->tag || are_alike(old, wanted);
    if (has_same_tag || splicer->syntax == RW_SYNTAX_TOML)
        return mend_members(splicer, trail, wanted);
    return rw_splice_tag(splicer, old, wanted->tag) || replace(splicer, trail, wanted);
}

static int compare_splices(const void *first, const void *second) {
    const rw_splice *one = first;
    const rw_splice *other = second;
    if (one->start != other->start)
        return one->start < other->start ? -1 : 1;
    return RW_COMPARE(one->end, other->end);
}

static void move_cuts(rw_text_editor *editor, const rw_splice *splice) {
    uint32_t new_end = splice->start + (splice->text_end - splice->text_start);
    for (uint32_t i = 0; i < editor->cuts.count; i++) {
        uint32_t *cut = &editor->cuts.items[i];
        if (*cut >= splice->end)
            *cut = *cut - splice->end + new_end;
        else if (*cut > splice->start)
            *cut = new_end;
    }
}

static rw_status apply(rw_text_editor *editor, rw_splicer *splicer) {
    const rw_splice *splices = splicer->splices.items;
    rw_sort(splicer->splices.items, splicer->splices.count, sizeof *splices, compare_splices);
    rw_buffer *text = &splicer->draft;
    uint32_t done = 0;
    for (uint32_t i = 0; i < splicer->splices.count; i++) {
        rw_buffer_add(text, splicer->text + done, splices[i].start - done);
        rw_buffer_add(text, rw_buffer_text(&splicer->texts) + splices[i].text_start,
                      splices[i].text_end - splices[i].text_start);
        done = splices[i].end;
    }
    rw_buffer_add(text, splicer->text + done, editor->source.length - done);
    if (text->failed)
        return RW_NO_MEMORY;
    if (text->length == editor->source.length &&
        memcmp(rw_buffer_text(text), splicer->text, text->length) == 0)
        return RW_INVALID;
    for (uint32_t i = splicer->splices.count; i-- > 0;)
        move_cuts(editor, &splices[i]);
    return parse(editor, rw_buffer_text(text), text->length);
}

/* RW_EXISTS if the text already says what is wanted. */
static rw_status run_pass(rw_text_editor *editor, rw_splicer *splicer) {
    splicer->root = editor->root;
    splicer->text = editor->source.text;
    splicer->length = editor->source.length;
    splicer->first_cut = editor->cuts.count ? editor->cuts.items : NULL;
    splicer->splices.count = 0;
    rw_buffer_clear(&splicer->texts);
    rw_buffer_clear(&splicer->draft);
    bool is_unfinished = mend(splicer, &(rw_trail){editor->root, NULL}, editor->wanted);
    if (splicer->failed)
        return RW_NO_MEMORY;
    if (splicer->splices.count == 0)
        return is_unfinished ? RW_INVALID : RW_EXISTS;
    return apply(editor, splicer);
}

rw_status rw_text_editor_commit(rw_text_editor *editor) {
    const rw_allocator *allocator = editor->source.allocator;
    if (editor->arena.failed)
        return RW_NO_MEMORY;
    /* A zero byte, which RON allows in strings and comments, would end the search for commas. */
    if (strlen(editor->source.text) != editor->source.length)
        return rw_value_equal(editor->root, editor->wanted) ? RW_OK : RW_INVALID;
    rw_splicer splicer = {.newline = editor->newline,
                          .syntax = editor->syntax,
                          .texts.allocator = allocator,
                          .draft.allocator = allocator};
    rw_diagnostics *diagnostics = editor->source.diagnostics;
    editor->source.diagnostics = &editor->unheard;
    rw_status status = RW_OK;
    for (int pass = 0; status == RW_OK; pass++)
        status = pass < MOST_PASSES ? run_pass(editor, &splicer) : RW_INVALID;
    editor->source.diagnostics = diagnostics;
    rw_array_free(allocator, &splicer.splices);
    rw_buffer_free(&splicer.texts);
    rw_buffer_free(&splicer.draft);
    return status == RW_EXISTS ? RW_OK : status;
}
