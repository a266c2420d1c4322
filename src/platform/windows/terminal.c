#include "platform/terminal.h"

#include "platform/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SHOWN = 1500, /* bytes, which any screen has room for */
};

/* The console outlives the program, and an exit handler can reach nothing but a global. */
static UINT earlier_pages[2];

static void restore_code_pages(void) {
    fflush(NULL);
    SetConsoleCP(earlier_pages[0]);
    SetConsoleOutputCP(earlier_pages[1]);
}

static void use_utf8_in_console(void) {
    if (GetConsoleOutputCP() == 0 || (GetConsoleOutputCP() == CP_UTF8 && GetConsoleCP() == CP_UTF8))
        return;
    earlier_pages[0] = GetConsoleCP();
    earlier_pages[1] = GetConsoleOutputCP();
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_pages);
}

static bool leads_somewhere(FILE *stream) {
    return _fileno(stream) >= 0 &&
           GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) != FILE_TYPE_UNKNOWN;
}

/* The file goes when the program does. */
static bool keep_stderr(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t file[MAX_PATH];
    return GetTempPathW(ARRAYSIZE(folder), folder) && GetTempFileNameW(folder, L"rw", 0, file) &&
           _wfreopen(file, L"w+bTD", stderr);
}

/* A program that opens no console of its own is given only the streams that were redirected. */
rw_streams rw_streams_open(void) {
    bool has_output = leads_somewhere(stdout);
    bool has_errors = leads_somewhere(stderr);
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) || GetConsoleOutputCP() != 0;
    rw_streams streams = {!has_errors && !has_console && keep_stderr()};
    if (!has_output)
        freopen(has_console ? "CONOUT$" : "NUL", "w+b", stdout);
    if (!has_errors && has_console)
        freopen("CONOUT$", "w+b", stderr);
    use_utf8_in_console();
    FILE *all[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < ARRAYSIZE(all); i++) {
        if (leads_somewhere(all[i]))
            _setmode(_fileno(all[i]), rw_is_terminal(all[i]) ? _O_TEXT : _O_BINARY);
    }
    setvbuf(stderr, NULL, _IONBF, 0);
    return streams;
}

void rw_streams_show_kept(const rw_streams *streams, const char *title) {
    char text[MOST_SHOWN + 1] = "";
    if (!streams->is_keeping || fseek(stderr, 0, SEEK_SET) != 0 ||
        fread(text, 1, MOST_SHOWN, stderr) == 0)
        return;
    fseek(stderr, 0, SEEK_END);
    if (strlen(text) == MOST_SHOWN && strchr(text, '\n'))
        *strrchr(text, '\n') = '\0';
    wchar_t wide_text[MOST_SHOWN + 1] = L"";
    wchar_t wide_title[MAX_PATH] = L"";
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide_text, ARRAYSIZE(wide_text));
    rw_widen(title, wide_title, ARRAYSIZE(wide_title));
    MessageBoxW(NULL, wide_text, wide_title, MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

/* `isatty` is true of NUL too. */
bool rw_is_terminal(FILE *stream) {
    return _fileno(stream) >= 0 &&
           GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &(DWORD){0});
}

/* No driver here prints. */
int rw_stderr_mute(void) {
    return -1;
}

void rw_stderr_restore(int real) {
    (void)real;
}
