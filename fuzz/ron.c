#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_parser(RW_SYNTAX_RON, bytes, size);
    return 0;
}
