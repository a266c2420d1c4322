/* Which shared libraries a program or a library asks for. */
#ifndef RW_AUTHORING_EXPORT_ELF_H
#define RW_AUTHORING_EXPORT_ELF_H

#include "rowan/base.h"

/* Calls `visit` with each name, which lies within `bytes`, until that gives false.
 * False then, and if the bytes are not a sound ELF file of this machine's word size. */
bool rw_elf_each_needed(const char *bytes, size_t size, bool (*visit)(void *user, const char *name),
                        void *user);

#endif
