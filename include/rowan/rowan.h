/* All of Rowan. drawing.h, engine.h, input.h, operations.h, plugin.h and terrain.h need librowan;
 * the rest is librowan-core. */
#ifndef ROWAN_ROWAN_H
#define ROWAN_ROWAN_H

#include "rowan/base.h"
#include "rowan/component.h"
#include "rowan/drawing.h"
#include "rowan/engine.h"
#include "rowan/input.h"
#include "rowan/maths.h"
#include "rowan/node.h"
#include "rowan/operations.h"
#include "rowan/plugin.h"
#include "rowan/query.h"
#include "rowan/scene.h"
#include "rowan/terrain.h"
#include "rowan/transform.h"
#include "rowan/value.h"
#include "rowan/world.h"

#endif
