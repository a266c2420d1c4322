/* What the libFuzzer targets share. `./dev fuzz` runs them. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "core/text/layout.h"
#include "rowan/engine.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); /* NOLINT: libFuzzer's name */

/* Aborts unless it holds. */
void fuzz_require(bool holds, const char *what);

/* Parses the bytes. What parses must be written and read back the same, and take an edit. */
void fuzz_parser(rw_syntax syntax, const uint8_t *bytes, size_t size);

/* Options for an engine that reports nothing, in a project that is all in memory: a schema, a
 * prefab, and `scene` as both scenes/main and prefabs/self.toml. */
rw_engine_options fuzz_project(const rw_span *scene);

#endif
