#include "platform/windows/command_line.h"

#include <errno.h>
#include <string.h>

typedef struct line {
    char text[RW_COMMAND_LINE_SIZE];
    size_t length; /* past the end, once it has not fitted */
} line;

static void add(line *out, const char *text, size_t length) {
    if (out->length + length < sizeof out->text)
        memcpy(out->text + out->length, text, length);
    out->length += length;
}

/* As the C library splits it: backslashes count double before a quote, and only there. */
static void add_quoted(line *out, const char *word) {
    add(out, "\"", 1);
    while (*word) {
        size_t slashes = strspn(word, "\\");
        add(out, word, slashes);
        if (word[slashes] == '"' || !word[slashes])
            add(out, word, slashes);
        word += slashes;
        add(out, "\\", *word == '"');
        add(out, word, *word != '\0');
        word += *word != '\0';
    }
    add(out, "\"", 1);
}

static bool find_program(const char *name, wchar_t found[RW_WIDE_PATH_SIZE]) {
    static const wchar_t *const extensions[] = {L".exe", L".cmd", L".bat"};
    wchar_t wide[RW_PATH_SIZE];
    wchar_t folders[RW_COMMAND_LINE_SIZE] = L".";
    if (!rw_widen(name, wide, ARRAYSIZE(wide)) ||
        (!strpbrk(name, "/\\") && !GetEnvironmentVariableW(L"PATH", folders, ARRAYSIZE(folders))))
        return false;
    for (size_t i = 0; i < ARRAYSIZE(extensions); i++) {
        DWORD length = SearchPathW(folders, wide, extensions[i], RW_PATH_SIZE, found, NULL);
        if (length > 0 && length < RW_PATH_SIZE)
            return true;
    }
    return false;
}

int rw_windows_command_of(const char *const *words, rw_windows_command *command) {
    char program[RW_PATH_SIZE];
    if (!find_program(words[0], command->program) ||
        !rw_narrow(command->program, program, sizeof program))
        return ENOENT;
    const char *extension = strrchr(program, '.');
    bool is_batch = extension && (!_stricmp(extension, ".cmd") || !_stricmp(extension, ".bat"));
    line out = {0};
    if (is_batch) {
        static const char shell[] = "cmd.exe /d /v:off /s /c \"";
        add(&out, shell, strlen(shell));
        GetSystemDirectoryW(command->program, MAX_PATH);
        wcscat(command->program, L"\\cmd.exe");
    }
    for (size_t i = 0; words[i]; i++) {
        const char *word = i == 0 ? program : words[i];
        if (is_batch && strpbrk(word, "%\"\r\n"))
            return EINVAL;
        add(&out, " ", i > 0);
        add_quoted(&out, word);
    }
    add(&out, "\"", is_batch);
    if (out.length >= sizeof out.text)
        return E2BIG;
    return rw_widen(out.text, command->line, ARRAYSIZE(command->line)) ? 0 : EINVAL;
}
