/* A game's native plugin: a shared library that the project file names. Part of librowan.
 *
 * The library links nothing of Rowan's. The program that loads it provides every function of these
 * headers. */
#ifndef ROWAN_PLUGIN_H
#define ROWAN_PLUGIN_H

#include "rowan/engine.h"

/* Rises whenever a library that was built against older headers would no longer work, as
 * when a struct grows. Such a library is refused with a message, and only needs building again. */
#define RW_ABI_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

/* The same in every version, so that any Rowan can tell what a library was built for. */
typedef struct rw_plugin_export {
    uint32_t abi_version;
    const rw_plugin *plugin;
} rw_plugin_export;

/* The library defines this, as `{RW_ABI_VERSION, &plugin}`. */
#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    extern const rw_plugin_export rw_exported_plugin;

#ifdef __cplusplus
}
#endif

#endif
