/* What physics refuses. */
#ifndef RW_MODULES_PHYSICS_LIMITS_H
#define RW_MODULES_PHYSICS_LIMITS_H

/* Past these a library's numbers are no longer sound, so schemas refuse them. */
#define RW_LARGEST_SOLID 1e7
#define RW_FASTEST_BODY 1e5
#define RW_HEAVIEST_BODY 1e12

#endif
