/* The few functions of POSIX that tests set their files up with. Each test has this ahead of it. */
#ifndef TESTS_WINDOWS_POSIX_H
#define TESTS_WINDOWS_POSIX_H

#include <criterion/criterion.h>
#include <direct.h>
#include <io.h>
#include <sys/stat.h>

#define mkdir(path, mode) _mkdir(path)
#define setenv(name, value, replaces) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")

/* Only an administrator can make a link. */
#define symlink(target, path) ((void)(target), (void)(path), skip_test(), -1)

char *mkdtemp(char *pattern);
char *strndup(const char *text, size_t most);

#endif
