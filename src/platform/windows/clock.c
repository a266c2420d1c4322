#include "platform/clock.h"

#include "platform/windows/system.h"

#include <math.h>

static const double ticks_in_second = 1e7;

double rw_clock_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

static double seconds_of(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / ticks_in_second;
}

double rw_thread_seconds(void) {
    FILETIME unused;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

/* Sleep wakes only every 16 ms, which is a server's whole tick. It serves where Windows is too old
 * for a better timer. */
void rw_sleep(double seconds) {
    static const DWORD high_resolution = 2;
    LARGE_INTEGER due = {.QuadPart = -(LONGLONG)(fmax(seconds, 0) * ticks_in_second)};
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, high_resolution, TIMER_ALL_ACCESS);
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(fmax(seconds, 0) * 1000));
    if (timer)
        CloseHandle(timer);
}
