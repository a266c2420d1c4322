#include "engine/patchwork.h"

#include "engine/private_component.h"
#include "engine/state.h"

rw_component rw_patchwork_component(rw_engine *engine) {
    return rw_private_component(engine, "patchwork", sizeof(rw_patchwork), &engine->patchwork);
}
