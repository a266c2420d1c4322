#include "runtime/patchwork.h"

#include "runtime/state.h"

rw_component rw_patchwork_component(rw_engine *engine) {
    static const rw_component_def def = {
        .key = "patchwork", .scope = RW_SCOPE_PRIVATE, .size = sizeof(rw_patchwork)};
    if (!engine->patchwork &&
        rw_component_register(engine->world, &def, &engine->patchwork) != RW_OK)
        engine->patchwork = 0;
    return engine->patchwork;
}
