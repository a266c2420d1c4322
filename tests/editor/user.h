/* Somebody at the editor: the real program on an X server of its own, and xdotool for their hands.
 * Widgets are found by the ends of their names in the list that the editor keeps for this. */
#ifndef TESTS_EDITOR_USER_H
#define TESTS_EDITOR_USER_H

#include "authoring/desk.h"

#include <unistd.h>

typedef struct spot {
    int x, y;
} spot;

/* A temporary folder, as the working folder and the user's home; and an X server. */
void user_arrive(void);
void user_leave(void);

/* Starts an editor. It has the user's attention until it ends, and then the one before has again.
 */
void user_open(const char *path);
void user_await_exit(void);
void user_kill(void);

/* These wait for the widget. Each action then waits until the editor has dealt with it. */
spot user_find(const char *widget);
spot user_beside(const char *widget, int right, int down);
bool user_sees(const char *widget);
void user_click_at(spot place, int button, const char *modifier);
void user_double_click(const char *widget);
void user_press(spot place);
void user_move(spot place);
void user_release(void);
void user_drag(spot from, spot to);
void user_keys(const char *keys); /* as in "ctrl+z ctrl+s" */
void user_type(const char *text);
void user_enter(const char *field, const char *text);

/* Does nothing meanwhile. Gives the number of frames that the editor has drawn since it started. */
long user_wait_frames(int count);

void user_use_layout(const char *layout); /* of the keyboard, as setxkbmap names it */

/* Clicks each in turn, as in "Edit|Preferences…". */
void user_click(const char *names);

/* Each of these two lives until the next call of either. A missing file is "". */
const char *user_read(const char *path);
const char *user_run(const char *command);

/* Only a failure uses up the tries. */
#define user_await(condition)                                                                      \
    do {                                                                                           \
        for (int tries = 3000; !(condition) && tries > 0; tries--)                                 \
            usleep(10000);                                                                         \
        cr_assert(condition);                                                                      \
    } while (0)

#define expect_file(path, part) expect_text(user_read(path), part)
#define expect_not_in_file(path, part)                                                             \
    cr_expect_null(strstr(user_read(path), part), "%s", user_read(path))

#define USER_SUITE(name) TestSuite(name, .init = user_arrive, .fini = user_leave)

#endif
