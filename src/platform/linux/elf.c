#include "platform/linux/loader.h"

#include <link.h>
#include <string.h>

typedef ElfW(Ehdr) elf_header;
typedef ElfW(Phdr) elf_segment;
typedef ElfW(Dyn) elf_entry;

typedef struct image {
    const char *bytes;
    size_t size;
    elf_header header;
} image;

static bool read_item(const image *file, uint64_t table, size_t index, void *item, size_t size) {
    if (table > file->size || index >= (file->size - table) / size)
        return false;
    memcpy(item, file->bytes + table + index * size, size);
    return true;
}

/* One of this type that holds the address; with no address, any of this type. */
static bool find_segment(const image *file, uint32_t type, const uint64_t *address,
                         elf_segment *segment) {
    for (size_t i = 0; i < file->header.e_phnum; i++) {
        if (read_item(file, file->header.e_phoff, i, segment, sizeof *segment) &&
            segment->p_type == type &&
            (!address || *address - segment->p_vaddr < segment->p_filesz))
            return true;
    }
    return false;
}

/* The value of the next entry with this tag, from `*index` on. */
static bool next_entry(const image *file, const elf_segment *dynamic, int tag, size_t *index,
                       uint64_t *value) {
    elf_entry entry;
    while (read_item(file, dynamic->p_offset, (*index)++, &entry, sizeof entry) &&
           entry.d_tag != DT_NULL) {
        *value = entry.d_un.d_val;
        if (entry.d_tag == tag)
            return true;
    }
    return false;
}

bool rw_each_needed_library(const char *bytes, size_t size,
                            bool (*visit)(void *user, const char *name), void *user) {
    image file = {bytes, .size = size};
    elf_segment dynamic;
    elf_segment loaded;
    uint64_t names_address;
    if (!read_item(&file, 0, 0, &file.header, sizeof file.header) ||
        memcmp(file.header.e_ident, ELFMAG, SELFMAG) != 0 ||
        file.header.e_phentsize != sizeof(elf_segment) ||
        !find_segment(&file, PT_DYNAMIC, NULL, &dynamic) ||
        !next_entry(&file, &dynamic, DT_STRTAB, &(size_t){0}, &names_address) ||
        !find_segment(&file, PT_LOAD, &names_address, &loaded))
        return false;
    uint64_t names = loaded.p_offset + (names_address - loaded.p_vaddr);
    uint64_t offset;
    for (size_t index = 0; next_entry(&file, &dynamic, DT_NEEDED, &index, &offset);) {
        uint64_t name = names + offset;
        if (name >= size || !memchr(bytes + name, 0, size - name) || !visit(user, bytes + name))
            return false;
    }
    return true;
}
