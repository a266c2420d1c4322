#include "editor/panels/profiler.h"

#include "editor/files/launch.h"
#include "engine/profile/stats.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

static const double seconds_between_readings = 0.5;

enum {
    SHORTEST_SHOWN_MICROSECONDS = 5,
};

void rw_profiler_forget(rw_editor *editor) {
    rw_arena_free(&editor->profiler.arenas[0]);
    rw_arena_free(&editor->profiler.arenas[1]);
    editor->profiler = (rw_profiler){0};
}

void rw_profiler_read(rw_editor *editor) {
    rw_profiler *profiler = &editor->profiler;
    if (editor->now < profiler->next_reading && !editor->is_paused)
        return;
    profiler->next_reading = editor->now + seconds_between_readings;
    profiler->newer_arena ^= 1;
    rw_arena *arena = &profiler->arenas[profiler->newer_arena];
    arena->allocator = editor->allocator;
    rw_arena_reset(arena);
    profiler->older = profiler->newer;
    profiler->newer = rw_engine_stats(editor->game, arena);
}

static double number_in(const rw_value *table, const char *key) {
    double number = 0;
    rw_value_number(rw_value_get(table, key), &number);
    return number;
}

/* Milliseconds for each frame between the two readings. */
static double cost_of(const rw_profiler *profiler, const char *group, const rw_value *total) {
    double sum = 0;
    rw_value_number(total, &sum);
    return (sum - number_in(rw_value_get(profiler->older, group), total->key)) /
           fmax(1, number_in(profiler->newer, "frames") - number_in(profiler->older, "frames"));
}

/* A bar's whole width is a frame of 60 a second. */
static void show_cost(rw_editor *editor, const char *name, double cost, double indent) {
    double em = rw_gui_em();
    rw_area row = {rw_gui_cursor(), {rw_gui_room().x - em, 1.1 * em}};
    double share = fmin(cost / (1000.0 / 60), 1);
    rw_gui_box((rw_area){row.corner, {fmax(1, share * row.size.x), row.size.y}},
               RW_INK(236, 128, 66, indent > 0 ? 50 : 110), 0);
    rw_ink ink = indent > 0 ? RW_INK_DIM : RW_INK_TEXT;
    const char *figure = rw_editor_format(editor, "%.2f", cost);
    double width = rw_gui_text_width(figure);
    rw_gui_write_within((rw_area){{row.corner.x + (0.3 + indent) * em, row.corner.y},
                                  {row.size.x - width - (1 + indent) * em, row.size.y}},
                        ink, name);
    rw_gui_write_within(
        (rw_area){{row.corner.x + row.size.x - width, row.corner.y}, {width + em, row.size.y}}, ink,
        figure);
    rw_gui_name_area(name, row);
    rw_gui_space(row.size);
}

static bool is_worth_a_row(double cost) {
    return cost * 1000 >= SHORTEST_SHOWN_MICROSECONDS;
}

static void show_phases(rw_editor *editor) {
    const rw_profiler *profiler = &editor->profiler;
    const rw_value *systems = rw_value_get(profiler->newer, "systems");
    rw_gui_text(RW_INK_DIM, "Phases and systems");
    for (const rw_value *phase = rw_value_get(profiler->newer, "phases")->first; phase;
         phase = phase->next) {
        double cost = cost_of(profiler, "phases", phase);
        if (!is_worth_a_row(cost))
            continue;
        show_cost(editor, phase->key, cost, 0);
        for (const rw_value *system = systems->first; system; system = system->next) {
            const char *name = rw_path_within(phase->key, system->key);
            if (name && is_worth_a_row(cost_of(profiler, "systems", system)))
                show_cost(editor, name, cost_of(profiler, "systems", system), 1);
        }
    }
}

typedef struct charge {
    const char *name;
    double cost, total;
} charge;

static int compare_totals(const void *first, const void *second) {
    double difference = ((const charge *)second)->total - ((const charge *)first)->total;
    return (difference > 0) - (difference < 0);
}

/* The dearest over the whole run come first, so that rows seldom change places. */
static void show_account(rw_editor *editor, const char *title, const char *group) {
    const rw_value *totals = rw_value_get(editor->profiler.newer, group);
    charge *charges = rw_arena_alloc(&editor->frame, (totals->count + 1) * sizeof *charges);
    rw_gui_text(RW_INK_DIM, title);
    if (!charges)
        return;
    size_t count = 0;
    for (const rw_value *total = totals->first; total; total = total->next)
        charges[count++] =
            (charge){total->key, cost_of(&editor->profiler, group, total), total->number};
    rw_sort(charges, count, sizeof *charges, compare_totals);
    for (size_t i = 0; i < count; i++)
        show_cost(editor, charges[i].name, charges[i].cost, 0);
}

static void show_slow_hooks(rw_editor *editor) {
    for (const rw_value *note = rw_value_get(editor->profiler.newer, "off_jit")->first; note;
         note = note->next) {
        uint32_t line = (uint32_t)number_in(note, "line");
        const char *file = rw_value_get(note, "file")->text;
        const char *inside = rw_path_within(rw_editor_root(editor), file);
        if (rw_gui_flat_button(rw_editor_format(editor, "%s:%u: %s is off the JIT",
                                                inside ? inside : file, line,
                                                rw_value_get(note, "hook")->text)))
            rw_launch_code(editor, file, line);
        rw_gui_paragraph(RW_INK_WARNING, rw_value_get(note, "reason")->text, rw_gui_room().x);
    }
}

void rw_profiler_show(rw_editor *editor) {
    const rw_value *stats = editor->profiler.newer;
    if (!stats) {
        rw_gui_label(RW_INK_DIM, "Play the game to see where its time goes.", rw_gui_room().x);
        return;
    }
    rw_gui_label(RW_INK_DIM,
                 rw_editor_format(editor, "Milliseconds a frame; %.0f nodes, %.0f draw calls",
                                  number_in(stats, "nodes"), number_in(stats, "draw_calls")),
                 rw_gui_room().x);
    double width = floor((rw_gui_room().x - rw_gui_em()) / 3);
    rw_gui_begin_child("phases", (rw_vec2){width, 0});
    show_phases(editor);
    rw_gui_end_child();
    rw_gui_same_line(0);
    rw_gui_begin_child("scripts", (rw_vec2){width, 0});
    show_account(editor, "Scripts", "scripts");
    rw_gui_end_child();
    rw_gui_same_line(0);
    rw_gui_begin_child("drawing", (rw_vec2){0, 0});
    show_slow_hooks(editor);
    show_account(editor, "Drawing", "render");
    rw_gui_end_child();
}
