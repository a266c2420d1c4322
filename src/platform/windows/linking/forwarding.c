/* librowan-plugin. A DLL must name the file that it takes functions from, and each game's program
 * has a name of its own. So a plugin links these stubs, which jump into whichever has loaded it. */
#include <windows.h>

/* Each function's place in that program, and then the stub. They are all assembly, so that they
 * need no types. */
#define FORWARD(name)                                                                              \
    __attribute__((used)) static FARPROC place_of_##name;                                          \
    __asm__(".text\n.globl " #name "\n" #name ": jmp *place_of_" #name "(%rip)");
#include <public_api.h>
#undef FORWARD

static void stop(void) {
    static const char reason[] = "a plugin has called a function that this Rowan lacks\n";
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), reason, sizeof reason - 1, &(DWORD){0}, NULL);
    ExitProcess(1);
}

static FARPROC find(const char *name) {
    FARPROC found = GetProcAddress(GetModuleHandleW(NULL), name);
    return found ? found : (FARPROC)stop;
}

/* Ahead of the plugin's own constructors. */
__attribute__((constructor(101))) static void find_functions(void) {
#define FORWARD(name) place_of_##name = find(#name);
#include <public_api.h>
}
