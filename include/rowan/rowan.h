/* All of Rowan. A header says so if it needs librowan; the rest is librowan-core. What only the
 * authors of modules need is in extend/, which this leaves out.
 *
 * Pointers must not be NULL unless a comment allows it, and what they point to is needed only
 * during the call unless a comment asks for more. A call that allocates may give RW_NO_MEMORY.
 *
 * Later versions only add: functions, values at the end of an enum, and fields at the end of a
 * struct, where zero keeps the old behaviour. So fill structs by naming their fields, start options
 * from their rw_default_ function, and take any status but RW_OK for a failure. */
#ifndef ROWAN_ROWAN_H
#define ROWAN_ROWAN_H

#include "rowan/animation.h"
#include "rowan/audio.h"
#include "rowan/base.h"
#include "rowan/builtins.h"
#include "rowan/component.h"
#include "rowan/drawing.h"
#include "rowan/engine.h"
#include "rowan/events.h"
#include "rowan/game.h"
#include "rowan/input.h"
#include "rowan/main.h"
#include "rowan/maths.h"
#include "rowan/movement.h"
#include "rowan/net.h"
#include "rowan/node.h"
#include "rowan/operations.h"
#include "rowan/particles.h"
#include "rowan/physics.h"
#include "rowan/plugin.h"
#include "rowan/query.h"
#include "rowan/render.h"
#include "rowan/scene.h"
#include "rowan/scripts.h"
#include "rowan/terrain.h"
#include "rowan/tilemap.h"
#include "rowan/time.h"
#include "rowan/timers.h"
#include "rowan/touches.h"
#include "rowan/transform.h"
#include "rowan/ui.h"
#include "rowan/value.h"
#include "rowan/vector.h"
#include "rowan/world.h"

#endif
