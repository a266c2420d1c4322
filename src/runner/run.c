#include "runner/run.h"

#include "authoring/check/check.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/text/write.h"
#include "engine/input/recording.h"
#include "engine/languages.h"
#include "engine/profile/profile.h"
#include "engine/profile/stats.h"
#include "engine/scenes.h"
#include "platform/files.h"
#include "platform/random.h"
#include "platform/signals.h"
#include "rowan/extend/engine.h"
#include "runner/run_settings.h"
#include "runner/schema.h"
#include "runner/screen.h"
#include "runner/temporary.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* After a longer stall, such as a breakpoint, the game goes on from where it was. */
static const double longest_frame = 0.25;

typedef struct session {
    const rw_game *game;
    const rw_plugin *plugins[2]; /* the game's, and the end of the list */
    rw_run_settings settings;
    rw_allocator allocator;
    rw_input_journal journal; /* of --input or --replay */
    rw_buffer recording;
    rw_engine *engine;
    rw_screen screen;
    double last_frame_at, next_frame_at;
    char input_path[RW_PATH_SIZE];
    char temporary_folder[RW_PATH_SIZE];
} session;

static void print_line(void *stream, const char *line, size_t length) {
    fwrite(line, 1, length, stream);
    fputc('\n', stream);
    fflush(stream);
}

static bool is_stdout(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static rw_engine_options options_of_run(session *run, rw_engine_options options) {
    const rw_run_settings *settings = &run->settings;
    options.hot_reload = !settings->replay && !run->game->is_exported;
    options.print = print_line;
    options.user =
        is_stdout(settings->dump) || is_stdout(settings->stats) || is_stdout(settings->record)
            ? stderr
            : stdout;
    options.seed =
        settings->has_seed || settings->headless ? settings->seed : rw_unpredictable_number();
    if (settings->replay)
        options.seed = run->journal.seed;
    options.save_folder = settings->save_folder;
    if (!options.save_folder && (settings->headless || settings->replay || settings->test)) {
        rw_temporary_folder_name(run->temporary_folder);
        options.save_folder = run->temporary_folder;
    }
    if (settings->threads > 0)
        options.world.threads = (uint32_t)settings->threads;
    if (settings->script_seconds > 0)
        options.script_seconds = settings->script_seconds;
    if (settings->script_megabytes > 0)
        options.script_bytes = (size_t)(settings->script_megabytes * (1 << 20));
    return options;
}

static bool read_journal(session *run, const char *file, bool strict) {
    rw_files files = rw_default_files();
    rw_diagnostics diagnostics = {.reporter = rw_default_reporter(), .strict = strict};
    return !file || rw_input_journal_read(&run->journal, &files, &diagnostics, file,
                                          run->settings.replay != NULL) == RW_OK;
}

/* As a test is, the file is looked for in the working folder, and then in the project. */
static bool read_input(session *run, bool strict) {
    const rw_files *files = rw_engine_files(run->engine);
    const char *file = run->settings.input;
    if (file && !rw_file_is(files, file, RW_FILE_REGULAR) &&
        rw_path_join(rw_engine_project(run->engine)->root, file, run->input_path) &&
        rw_file_is(files, run->input_path, RW_FILE_REGULAR))
        file = run->input_path;
    return read_journal(run, file, strict);
}

static bool open_screen(session *run) {
    const rw_run_settings *settings = &run->settings;
    rw_vec2 size = rw_engine_project(run->engine)->window_size;
    if (settings->width)
        size = (rw_vec2){settings->width, settings->height};
    if (!settings->replay)
        rw_input_push(run->engine, (rw_input_event){RW_INPUT_RESIZE, 0, size.x, size.y});
    return settings->headless ||
           rw_screen_open(&run->screen, run->engine, (int)size.x, (int)size.y, !settings->replay);
}

/* Records or checks the frame that has just run. False if a replay has gone astray. */
static bool close_frame(session *run) {
    if (run->settings.record)
        rw_record_frame(&run->recording, run->engine);
    return !run->settings.replay || rw_input_journal_matches(&run->journal, run->engine);
}

static void open_frame(session *run, uint64_t frame) {
    rw_input_journal_feed(&run->journal, run->engine, frame);
    if (run->settings.record)
        rw_record_input(&run->recording, run->engine, frame);
}

/* A hash, so that it takes none of the game's random numbers. */
static double uneven_frame_length(uint64_t seed, uint64_t frame) {
    static const double shortest = 0.002;
    static const double longest = 0.05;
    uint64_t bits = rw_hash_word(rw_hash_text(seed, "uneven"), frame);
    return shortest + (longest - shortest) * (double)(bits >> 11) * 0x1p-53;
}

/* Sixty sixtieths add up to a little under one. */
static bool is_out_of_seconds(const session *run) {
    return rw_engine_time(run->engine)->real_now + 1e-7 >= run->settings.seconds;
}

static double frame_length(session *run, uint64_t frame) {
    if (run->settings.replay)
        return run->journal.frames.items[frame].seconds;
    if (run->settings.has_uneven_frames)
        return uneven_frame_length(rw_engine_settings(run->engine)->seed, frame);
    if (run->settings.frame_rate > 0)
        return 1 / run->settings.frame_rate;
    if (run->settings.headless)
        return rw_engine_time(run->engine)->tick;
    double before = run->last_frame_at;
    run->last_frame_at = rw_engine_clock(run->engine);
    return fmin(run->last_frame_at - before, longest_frame);
}

static void play(session *run) {
    const rw_run_settings *settings = &run->settings;
    uint64_t last = settings->frames;
    if (settings->replay && last >= run->journal.frames.count)
        last = run->journal.frames.count - 1;
    bool goes_on = settings->headless || rw_screen_show(&run->screen, run->engine);
    *run->game->has_started |= goes_on;
    run->last_frame_at = rw_engine_clock(run->engine);
    for (uint64_t frame = 1; goes_on && frame <= last && !rw_was_interrupted(); frame++) {
        if (rw_engine_has_quit(run->engine) || is_out_of_seconds(run) ||
            (!settings->headless && !rw_screen_poll(&run->screen, run->engine, !settings->replay)))
            break;
        open_frame(run, frame);
        rw_engine_frame(run->engine, frame_length(run, frame));
        if (settings->headless && settings->network.role != RW_NETWORK_ALONE)
            rw_network_pace(run->engine, &run->next_frame_at, rw_engine_time(run->engine)->real_dt);
        goes_on =
            close_frame(run) && (settings->headless || rw_screen_show(&run->screen, run->engine));
    }
}

/* A test or a replay that is cut short has not passed. */
static void report_early_end(const session *run) {
    const rw_run_settings *settings = &run->settings;
    rw_diagnostics *diagnostics = rw_engine_diagnostics(run->engine);
    uint64_t frame = rw_engine_time(run->engine)->frame;
    if (rw_engine_test_is_running(run->engine) && is_out_of_seconds(run))
        rw_report(diagnostics, RW_ERROR, (rw_location){.file = settings->test},
                  "the test had not finished after %g s of frames, when --seconds ran out",
                  settings->seconds);
    else if (rw_engine_test_is_running(run->engine))
        rw_report(diagnostics, RW_ERROR, (rw_location){.file = settings->test},
                  "the test had not finished at frame %" PRIu64 ", when %s", frame,
                  frame == settings->frames ? "--frames ran out" : "the game ended");
    if (settings->replay && rw_engine_has_quit(run->engine) &&
        frame + 1 < run->journal.frames.count && frame < settings->frames)
        rw_report(diagnostics, RW_ERROR, (rw_location){.file = settings->replay},
                  "the replay differs from the recording at frame %" PRIu64 ": the game has quit",
                  frame);
}

static bool write_stats(session *run) {
    rw_arena arena = {.allocator = &run->allocator};
    rw_buffer text = {.allocator = &run->allocator};
    const rw_value *stats = rw_engine_stats(run->engine, &arena);
    if (stats)
        rw_json_value(&text, stats, (rw_json_options){.indented = true});
    rw_buffer_add_char(&text, '\n');
    text.failed |= !stats;
    rw_arena_free(&arena);
    return rw_cli_emit(&text, run->settings.stats);
}

static bool write_outputs(session *run) {
    const rw_run_settings *settings = &run->settings;
    bool fine = !settings->record || rw_cli_emit(&run->recording, settings->record);
    if (settings->dump) {
        rw_buffer text = {.allocator = &run->allocator};
        rw_engine_dump(run->engine, &text);
        fine &= rw_cli_emit(&text, settings->dump);
    }
    if (settings->screenshot)
        fine &= rw_screen_save(run->engine, settings->screenshot);
    if (settings->stats)
        fine &= write_stats(run);
    return fine;
}

static int run_game(session *run) {
    if (!open_screen(run))
        return RW_EXIT_FAULT;
    rw_catch_interruptions();
    if (!run->settings.stats)
        rw_profile_skip_scripts(run->engine);
    rw_record_header(&run->recording, rw_engine_settings(run->engine)->seed);
    open_frame(run, 0);
    if (!rw_network_open(&run->settings.network, run->engine) ||
        rw_engine_start(run->engine) != RW_OK)
        return RW_EXIT_FAULT;
    bool is_on_course = close_frame(run);
    if (run->settings.test)
        rw_engine_start_test(run->engine, run->settings.test);
    if (is_on_course)
        play(run);
    report_early_end(run);
    return write_outputs(run) ? rw_engine_exit_status(run->engine) : RW_EXIT_FAULT;
}

int rw_run(const rw_command_line *line, const rw_game *game) {
    session run = {game, {game->plugin}, .allocator = rw_default_allocator()};
    run.journal.allocator = &run.allocator;
    run.recording.allocator = &run.allocator;
    if (!rw_run_settings_read(&run.settings, line))
        return RW_EXIT_USAGE;
    rw_engine_options plain = line->engine;
    plain.game_plugins = run.plugins;
    plain.trust = game->is_exported ? RW_TRUST_ALWAYS : RW_TRUST_REMEMBERED;
    if (rw_command_line_option(line, "--check"))
        return rw_check(game->path, &plain) == 0 ? RW_EXIT_FINE : RW_EXIT_FAULT;
    if (rw_command_line_option(line, "--schema"))
        return rw_print_schema(game->path, &plain, rw_command_line_option(line, "--schema"));
    int status = RW_EXIT_FAULT;
    if (read_journal(&run, run.settings.replay, line->engine.world.strict)) {
        rw_engine_options options = options_of_run(&run, plain);
        if (rw_engine_create(game->path, &options, &run.engine) == RW_OK &&
            read_input(&run, line->engine.world.strict)) {
            status = run_game(&run);
            rw_network_close(run.engine);
            rw_screen_close(&run.screen, run.engine);
        }
    }
    rw_engine_destroy(run.engine);
    rw_input_journal_free(&run.journal);
    rw_buffer_free(&run.recording);
    if (run.temporary_folder[0])
        rw_remove_tree(run.temporary_folder);
    return status;
}
