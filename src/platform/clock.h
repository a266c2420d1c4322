/* Clocks, in seconds from any origin. */
#ifndef RW_PLATFORM_CLOCK_H
#define RW_PLATFORM_CLOCK_H

/* It never goes back, and takes no system call. */
double rw_clock_seconds(void);

/* The processor time that this thread has used. It takes a system call, and on Windows moves in
 * steps of 16 ms. */
double rw_thread_seconds(void);

/* A signal may cut it short. */
void rw_sleep(double seconds);

#endif
