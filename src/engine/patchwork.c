#include "runtime/patchwork.h"

#include "runtime/private_component.h"
#include "runtime/state.h"

rw_component rw_patchwork_component(rw_engine *engine) {
    return rw_private_component(engine, "patchwork", sizeof(rw_patchwork), &engine->patchwork);
}
