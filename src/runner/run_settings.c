#include "runner/run_settings.h"

#include "core/base/workers.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_SIDE = 16384,
};

const rw_option rw_run_options[] = {
    {"--headless", NULL, "No display; each frame is one tick, and none waits unless networked"},
    {"--frames", "N", "Stop after N frames; 0 stops after on_ready"},
    {"--seconds", "N", "Stop once the frames add up to N seconds"},
    {"--frame-rate", "N|uneven", "Headless: frames of 1/N seconds, or of 2 to 50 ms from the seed"},
    {"--size", "WxH", "The screen's size; by default the project's, or 1280x720"},
    {"--screenshot", "FILE.png", "Save the last frame"},
    {"--dump", "FILE", "Save the nodes at the end, as JSON; - is stdout"},
    {"--stats", "FILE", "Save the time of each phase, and counts, as JSON"},
    {"--input", "FILE", "Take input from lines such as '3 press space'"},
    {"--test", "FILE.lua", "Run a gameplay test, and end with it"},
    {"--seed", "N", "Seed math.random; headless, the default is 0"},
    {"--record", "FILE", "Save the input, the frame times and the seed"},
    {"--replay", "FILE", "Play a recording, and name the first frame that differs"},
    {"--host", "[ADDR:]PORT", "Let others join; 0.0.0.0 is every address, the default 127.0.0.1"},
    {"--join", "ADDR:PORT", "Join a game that is hosted there"},
    {"--password-file", "FILE", "Take the session's password from here, not ROWAN_PASSWORD"},
    {"--save-dir", "DIR", "The folder for save games; headless, a temporary one"},
    {"--script-time", "SECONDS", "The most processor time for one call into a script (2)"},
    {"--script-memory", "MIB", "The most memory that scripts may hold (1024)"},
    {"--threads", "N", "For large scenes; by default one for each processor, up to 4"},
    {"--check", NULL, "Do not play, but report every fault, as 'rowan check' does"},
    {"--schema", "FORM",
     "Do not play, but print the pages, components, api, json or lua of 'rowan schema'"},
    {0},
};

static bool parse_whole(const char *text, char **end, uint64_t *number) {
    errno = 0;
    *number = strtoull(text, end, 10);
    return text[0] >= '0' && text[0] <= '9' && errno == 0;
}

static bool read_whole(const rw_command_line *line, const char *name, uint64_t *number) {
    const char *text = rw_command_line_option(line, name);
    char *end;
    if (!text || (parse_whole(text, &end, number) && *end == '\0'))
        return true;
    rw_usage_error(line->command, "%s takes a whole number from 0, not '%s'", name, text);
    return false;
}

static bool read_frame_rate(const rw_command_line *line, rw_run_settings *settings) {
    const char *text = rw_command_line_option(line, "--frame-rate");
    settings->has_uneven_frames = text && strcmp(text, "uneven") == 0;
    return settings->has_uneven_frames ||
           rw_command_line_amount(line, "--frame-rate", 1, &settings->frame_rate);
}

static bool read_threads(const rw_command_line *line, uint64_t *threads) {
    const char *text = rw_command_line_option(line, "--threads");
    char *end;
    if (!text || (parse_whole(text, &end, threads) && *end == '\0' && *threads >= 1 &&
                  *threads <= RW_MAX_THREADS))
        return true;
    rw_usage_error(line->command, "--threads takes a whole number from 1 to %d, not '%s'",
                   RW_MAX_THREADS, text);
    return false;
}

static bool read_size(const rw_command_line *line, rw_run_settings *settings) {
    const char *text = rw_command_line_option(line, "--size");
    if (!text)
        return true;
    char *end;
    uint64_t width = 0;
    uint64_t height = 0;
    if (parse_whole(text, &end, &width) && (*end == 'x' || *end == 'X') &&
        parse_whole(end + 1, &end, &height) && *end == '\0' && width >= 1 &&
        width <= LARGEST_SIDE && height >= 1 && height <= LARGEST_SIDE) {
        settings->width = (int)width;
        settings->height = (int)height;
        return true;
    }
    rw_usage_error(line->command, "--size takes WxH, with sides of 1 to 16384 pixels, not '%s'",
                   text);
    return false;
}

static bool check_combination(const rw_command_line *line, const rw_run_settings *settings) {
    static const char *const set_by_replay[] = {"--input", "--test", "--frame-rate"};
    for (size_t i = 0; settings->replay && i < RW_COUNT(set_by_replay); i++) {
        if (rw_command_line_option(line, set_by_replay[i])) {
            rw_usage_error(line->command,
                           "%s cannot go with --replay, which has its own input and frames",
                           set_by_replay[i]);
            return false;
        }
    }
    if (settings->headless || !rw_command_line_option(line, "--frame-rate"))
        return true;
    rw_usage_error(line->command, "--frame-rate needs --headless");
    return false;
}

bool rw_run_settings_read(rw_run_settings *settings, const rw_command_line *line) {
    *settings = (rw_run_settings){.headless = rw_command_line_option(line, "--headless") != NULL,
                                  .has_seed = rw_command_line_option(line, "--seed") != NULL,
                                  .frames = UINT64_MAX,
                                  .seconds = INFINITY,
                                  .dump = rw_command_line_option(line, "--dump"),
                                  .screenshot = rw_command_line_option(line, "--screenshot"),
                                  .stats = rw_command_line_option(line, "--stats"),
                                  .input = rw_command_line_option(line, "--input"),
                                  .test = rw_command_line_option(line, "--test"),
                                  .record = rw_command_line_option(line, "--record"),
                                  .replay = rw_command_line_option(line, "--replay"),
                                  .save_folder = rw_command_line_option(line, "--save-dir")};
    return read_whole(line, "--frames", &settings->frames) &&
           read_whole(line, "--seed", &settings->seed) && read_size(line, settings) &&
           read_threads(line, &settings->threads) && read_frame_rate(line, settings) &&
           rw_command_line_amount(line, "--seconds", 0, &settings->seconds) &&
           rw_command_line_amount(line, "--script-time", 0.001, &settings->script_seconds) &&
           rw_command_line_amount(line, "--script-memory", 8, &settings->script_megabytes) &&
           check_combination(line, settings) && rw_network_settings_read(&settings->network, line);
}
