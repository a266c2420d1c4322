/* A game's own program. Part of librowan.
 *
 *     int main(int argc, char **argv) {
 *         return rw_main(argc, argv, &my_game);
 *     }
 */
#ifndef ROWAN_MAIN_H
#define ROWAN_MAIN_H

#include "rowan/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All of `rowan run`: its options, the window, sound, tests, replays and the network. `game`, which
 * may be NULL, is set up after Rowan's own plugins. Gives the program's exit status.
 *
 * The project is the folder `game` beside the program, as `rowan export` leaves it. Without one, it
 * is the one that the command line names, or that the working folder lies in.
 *
 * Call it on the main thread. It catches Ctrl+C, and may reorder `argv`. */
int rw_main(int argc, char **argv, const rw_plugin *game);

#ifdef __cplusplus
}
#endif

#endif
