#include "runner/network.h"

#include "modules/net/net.h"
#include "modules/net/sockets.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/signals.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/source.h"

#include <errno.h>
#include <math.h>
#include <rowan_switches.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SECONDS_FOR_ANSWER = 5,
    SECONDS_FOR_SCENE = 60,
};

/* After a stall, frames make up for at most this much. */
static const double longest_catch_up = 0.25;

static bool parse_address(const char *text, rw_network_settings *settings) {
    bool hosts = settings->role == RW_NETWORK_HOST;
    const char *colon = strchr(text, ':');
    const char *digits = colon ? colon + 1 : text;
    size_t host_length = colon ? (size_t)(colon - text) : 0;
    char *end;
    unsigned long port = strtoul(digits, &end, 10);
    if (*digits < '0' || *digits > '9' || *end || port > UINT16_MAX || (port == 0 && !hosts) ||
        (host_length == 0 && (colon || !hosts)) || host_length >= sizeof settings->host)
        return false;
    settings->port = (uint16_t)port;
    if (colon)
        snprintf(settings->host, sizeof settings->host, "%.*s", (int)host_length, text);
    return true;
}

/* What comes from other machines is in no recording. */
static const char *first_clash(const rw_command_line *line, rw_network_role role) {
    if (role == RW_NETWORK_HOST && rw_command_line_option(line, "--join"))
        return "--join";
    if (rw_command_line_option(line, "--record"))
        return "--record";
    return rw_command_line_option(line, "--replay") ? "--replay" : NULL;
}

bool rw_network_settings_read(rw_network_settings *settings, const rw_command_line *line) {
    bool hosts = rw_command_line_option(line, "--host") != NULL;
    const char *option = hosts ? "--host" : "--join";
    const char *address = rw_command_line_option(line, option);
    *settings = (rw_network_settings){
        .host = "127.0.0.1", .password_file = rw_command_line_option(line, "--password-file")};
    if (!address) {
        if (settings->password_file)
            rw_usage_error(line->command, "--password-file needs --host or --join");
        return !settings->password_file;
    }
    settings->role = hosts ? RW_NETWORK_HOST : RW_NETWORK_JOIN;
    const char *clash = first_clash(line, settings->role);
    if (clash) {
        rw_usage_error(line->command, "%s cannot go with %s", clash, option);
        return false;
    }
    if (parse_address(address, settings))
        return true;
    rw_usage_error(line->command, "%s takes %s, with a port up to 65535, not '%s'", option,
                   hosts ? "[ADDR:]PORT" : "ADDR:PORT", address);
    return false;
}

#if ROWAN_WITH_NET
/* It is never an argument, since other users can read those. The file may be a pipe. */
static bool read_password(const rw_network_settings *settings, rw_engine *engine,
                          rw_source *password) {
    const char *path = settings->password_file;
    *password = (rw_source){.allocator = rw_engine_allocator(engine),
                            .diagnostics = rw_engine_diagnostics(engine),
                            .name = path ? path : "ROWAN_PASSWORD"};
    if (!path) {
        const char *given = getenv("ROWAN_PASSWORD");
        return rw_source_set_text(password, given ? given : "", given ? strlen(given) : 0) == RW_OK;
    }
    char bytes[4096];
    FILE *file = rw_open_file(path);
    const char *fault = file ? "its first line is empty" : strerror(errno);
    size_t size = 0;
    for (int byte; file && size < sizeof bytes && (byte = getc(file)) != EOF && byte != '\n';)
        bytes[size++] = (char)byte;
    if (file)
        fclose(file);
    if (rw_source_set_text(password, bytes, size) != RW_OK)
        return false;
    password->text[strcspn(password->text, "\r\n")] = '\0';
    if (!*password->text)
        rw_report(password->diagnostics, RW_ERROR, (rw_location){.file = path},
                  "cannot read the password: %s", fault);
    return *password->text;
}

static bool await_admission(const rw_network_settings *settings, rw_engine *engine) {
    double start = rw_engine_clock(engine);
    for (;;) {
        rw_admission admission = rw_net_await(engine, 0.02);
        if (admission == RW_ADMISSION_GRANTED || admission == RW_ADMISSION_FAILED)
            return admission == RW_ADMISSION_GRANTED;
        bool is_answered = admission == RW_ADMISSION_ANSWERED;
        double waited = rw_engine_clock(engine) - start;
        if (rw_was_interrupted() ||
            waited > (is_answered ? SECONDS_FOR_SCENE : SECONDS_FOR_ANSWER)) {
            rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                      "cannot join %s:%u: no %s after %.0f s", settings->host, settings->port,
                      is_answered ? "scene" : "answer", waited);
            return false;
        }
    }
}

bool rw_network_open(const rw_network_settings *settings, rw_engine *engine) {
    if (settings->role == RW_NETWORK_ALONE)
        return true;
    bool hosts = settings->role == RW_NETWORK_HOST;
    rw_source password;
    rw_transport *transport = NULL;
    if (read_password(settings, engine, &password))
        transport = (hosts ? rw_sockets_listen : rw_sockets_connect)(engine, settings->host,
                                                                     settings->port, password.text);
    rw_source_free(&password);
    if (!transport)
        return false;
    if (hosts)
        return rw_net_host(engine, transport) == RW_OK;
    return rw_net_join(engine, transport) == RW_OK && await_admission(settings, engine);
}

void rw_network_close(rw_engine *engine) {
    static const double seconds_for_goodbye = 1;
    rw_net_leave(engine, seconds_for_goodbye);
}
#else
bool rw_network_open(const rw_network_settings *settings, rw_engine *engine) {
    if (settings->role != RW_NETWORK_ALONE)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "this program was built without multiplayer");
    return settings->role == RW_NETWORK_ALONE;
}

void rw_network_close(rw_engine *engine) {
    (void)engine;
}
#endif

void rw_network_pace(rw_engine *engine, double *due, double seconds) {
    double time = rw_engine_clock(engine);
    *due = fmax((*due > 0 ? *due : time) + seconds, time - longest_catch_up);
    rw_sleep(*due - time);
}
