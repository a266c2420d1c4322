#include "platform/process.h"

int rw_process_show(const char *path, rw_process *process) {
    return rw_process_launch((const char *[]){"xdg-open", path, NULL}, process);
}
