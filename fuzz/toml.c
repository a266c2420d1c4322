#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_parser(RW_SYNTAX_TOML, bytes, size);
    return 0;
}
