/* The game's UI: `widget`, with its layout, its text and its input. */
#ifndef RW_MODULES_UI_UI_H
#define RW_MODULES_UI_UI_H

#include "rowan/engine.h"

extern const rw_plugin rw_ui_plugin;

#endif
