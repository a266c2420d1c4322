#include "authoring/export/targets.h"

const rw_target_facts rw_targets[RW_TARGET_COUNT] = {
    [RW_TARGET_LINUX] = {"linux", "Linux", "", ".so"},
    [RW_TARGET_WINDOWS] = {"windows", "Windows", ".exe", ".dll"},
};
