#include "platform/sdl/pace.h"

#include <math.h>

enum {
    USUAL_REFRESH_RATE = 60,
};

/* The cap is a little above the display's rate, so that it never competes with vsync. */
static const double headroom = 1.03;

double rw_pace_wait(double *due, double now, int refresh_rate) {
    double period = 1 / (headroom * (refresh_rate > 0 ? refresh_rate : USUAL_REFRESH_RATE));
    /* One frame of credit absorbs jitter. More would let a burst of frames follow a stall. */
    *due = fmax(*due + period, now - period);
    return fmax(*due - now, 0);
}
