#include "platform/random.h"

#include "platform/windows/system.h"

#include <bcrypt.h>

uint64_t rw_unpredictable_number(void) {
    uint64_t number = (uint64_t)GetCurrentProcessId() << 32 ^ GetTickCount64();
    BCryptGenRandom(NULL, (PUCHAR)&number, sizeof number, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return number;
}
