/* AngelScript, as a second script language. */
#ifndef RW_SCRIPT_ANGELSCRIPT_PLUGIN_H
#define RW_SCRIPT_ANGELSCRIPT_PLUGIN_H

#include "rowan/engine.h"

extern const rw_plugin rw_angelscript_plugin;

#endif
