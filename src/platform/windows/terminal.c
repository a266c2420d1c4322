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

static DWORD kind_of(FILE *stream) {
    return _fileno(stream) < 0 ? FILE_TYPE_UNKNOWN
                               : GetFileType((HANDLE)_get_osfhandle(_fileno(stream)));
}

static bool leads_somewhere(FILE *stream) {
    return kind_of(stream) != FILE_TYPE_UNKNOWN;
}

/* freopen may refuse a stream that has never been open. */
static bool redirect(FILE *stream, const wchar_t *file, int flags) {
    int descriptor = _wopen(file, _O_RDWR | _O_NOINHERIT | flags);
    if (descriptor >= 0)
        stream->_file = descriptor;
    return descriptor >= 0;
}

/* The file goes when the program does. */
static bool keep_stderr(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t file[MAX_PATH];
    return GetTempPathW(ARRAYSIZE(folder), folder) && GetTempFileNameW(folder, L"rw", 0, file) &&
           redirect(stderr, file, _O_APPEND | _O_TEMPORARY);
}

/* A program that opens no console of its own is given only the streams that were redirected. */
rw_streams rw_streams_open(void) {
    bool has_output = leads_somewhere(stdout);
    bool has_errors = leads_somewhere(stderr);
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) || GetConsoleOutputCP() != 0;
    /* A launcher may give it NUL. */
    bool is_heard = has_console || (has_errors && kind_of(stderr) != FILE_TYPE_CHAR);
    rw_streams streams = {!is_heard && keep_stderr()};
    if (!has_output)
        redirect(stdout, has_console ? L"CONOUT$" : L"NUL", 0);
    if (!has_errors && has_console)
        redirect(stderr, L"CONOUT$", 0);
    use_utf8_in_console();
    /* Text mode would turn a console's UTF-8 into another code page, but ends its input's lines. */
    if (leads_somewhere(stdin) && !rw_is_terminal(stdin))
        _setmode(_fileno(stdin), _O_BINARY);
    for (FILE *stream = stdout; stream; stream = stream == stdout ? stderr : NULL) {
        if (leads_somewhere(stream))
            _setmode(_fileno(stream), _O_BINARY);
        if (stream == stderr || rw_is_terminal(stream))
            setvbuf(stream, NULL, _IONBF, 0);
    }
    return streams;
}

/* What MinGW's `printf` and `fprintf` call. Its own writes byte by byte, which cuts characters in
 * two on a console, and mixes the lines of two programs in a pipe. */
int __mingw_vfprintf(FILE *stream, const char *format, va_list values) {
    char *text;
    int length = vasprintf(&text, format, values);
    if (length < 0)
        return length;
    bool is_written = fwrite(text, 1, (size_t)length, stream) == (size_t)length;
    free(text);
    return is_written ? length : -1;
}

void rw_streams_show_kept(const rw_streams *streams, const char *title) {
    char text[MOST_SHOWN + 1] = "";
    if (!streams->is_keeping || _lseek(_fileno(stderr), 0, SEEK_SET) != 0 ||
        _read(_fileno(stderr), text, MOST_SHOWN) <= 0)
        return;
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
