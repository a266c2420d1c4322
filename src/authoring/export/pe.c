#include "authoring/export/pe.h"

#include <string.h>

/* Offsets, each within the structure that its first word names. */
enum {
    DOS_NEXT_HEADER = 0x3C,
    FILE_MACHINE = 4,
    FILE_SECTION_COUNT = 6,
    FILE_HEADER_SIZE = 20,
    FILE_END = 24,
    HEADER_CHECKSUM = 64,
    HEADER_SUBSYSTEM = 68,
    HEADER_IMPORTS = 120,
    HEADER_RESOURCES = 128,
    HEADER_END = 136,
    SECTION_ADDRESS = 12,
    SECTION_SIZE = 16,
    SECTION_OFFSET = 20,
    SECTION_END = 40,
    IMPORT_NAME = 12,
    IMPORT_END = 20,
    FOLDER_NAMED_COUNT = 12,
    FOLDER_NUMBERED_COUNT = 14,
    FOLDER_ENTRIES = 16,
    BITMAP_WIDTH = 4,
    BITMAP_BITS = 14,
    BITMAP_PIXELS = 40,
};

enum {
    MACHINE_X86_64 = 0x8664,
    SUBSYSTEM_WINDOWS = 2,
    RESOURCE_ICON = 3,
    LARGEST_ICON = 256,
};

/* What lies outside the file reads as 0. */
static uint32_t number_at(const rw_pe *file, size_t offset, size_t size) {
    uint32_t number = 0;
    for (size_t i = size; offset < file->size && size <= file->size - offset && i-- > 0;)
        number = number << 8 | file->bytes[offset + i];
    return number;
}

/* Where an address in the loaded program comes from, or the file's end. */
static size_t offset_of(const rw_pe *file, uint32_t address) {
    size_t start = file->header - FILE_END;
    size_t section = file->header + number_at(file, start + FILE_HEADER_SIZE, 2);
    for (uint32_t left = number_at(file, start + FILE_SECTION_COUNT, 2); address && left > 0;
         left--, section += SECTION_END) {
        uint32_t within = address - number_at(file, section + SECTION_ADDRESS, 4);
        size_t offset = (size_t)number_at(file, section + SECTION_OFFSET, 4) + within;
        if (within < number_at(file, section + SECTION_SIZE, 4) && offset < file->size)
            return offset;
    }
    return file->size;
}

bool rw_pe_open(rw_pe *file, void *bytes, size_t size) {
    *file = (rw_pe){bytes, .size = size};
    size_t start = number_at(file, DOS_NEXT_HEADER, 4);
    file->header = start + FILE_END;
    return file->header + HEADER_END <= size && memcmp(bytes, "MZ", 2) == 0 &&
           memcmp(file->bytes + start, "PE\0", 4) == 0 &&
           number_at(file, start + FILE_MACHINE, 2) == MACHINE_X86_64;
}

const char *rw_pe_import(const rw_pe *file, uint32_t index) {
    size_t table = offset_of(file, number_at(file, file->header + HEADER_IMPORTS, 4));
    size_t name =
        offset_of(file, number_at(file, table + (size_t)index * IMPORT_END + IMPORT_NAME, 4));
    return memchr(file->bytes + name, 0, file->size - name) ? (const char *)file->bytes + name
                                                            : NULL;
}

/* A checksum of 0 is none. */
void rw_pe_make_windowed(rw_pe *file) {
    memset(file->bytes + file->header + HEADER_CHECKSUM, 0, 4);
    file->bytes[file->header + HEADER_SUBSYSTEM] = SUBSYSTEM_WINDOWS;
}

/* The rows go from the bottom, as BGRA. A mask follows them, which alpha makes needless. */
static bool paint_bitmap(rw_pe *file, size_t start, size_t size, rw_icon_painter *paint,
                         void *user) {
    size_t side = number_at(file, start + BITMAP_WIDTH, 4);
    size_t end = BITMAP_PIXELS + 4 * side * side;
    if (number_at(file, start, 4) != BITMAP_PIXELS ||
        number_at(file, start + BITMAP_BITS, 2) != 32 || side == 0 || side > LARGEST_ICON ||
        end > size || size > file->size - start)
        return false;
    uint8_t *pixels = file->bytes + start + BITMAP_PIXELS;
    paint(user, (uint32_t)side, pixels);
    for (size_t i = 0; i < side * side; i++) {
        uint8_t *upper = pixels + 4 * i;
        uint8_t *lower = pixels + 4 * ((side - 1 - i / side) * side + i % side);
        uint8_t were[2][4] = {{upper[2], upper[1], upper[0], upper[3]},
                              {lower[2], lower[1], lower[0], lower[3]}};
        if (upper <= lower) {
            memcpy(upper, were[1], 4);
            memcpy(lower, were[0], 4);
        }
    }
    memset(file->bytes + start + end, 0, size - end);
    return true;
}

static uint32_t entry_count(const rw_pe *file, size_t folder) {
    return number_at(file, folder + FOLDER_NAMED_COUNT, 2) +
           number_at(file, folder + FOLDER_NUMBERED_COUNT, 2);
}

/* An entry is a name and then a place, whose top bit says whether a folder is there. */
static size_t entry_at(const rw_pe *file, size_t root, size_t folder, size_t index) {
    return root + (number_at(file, folder + FOLDER_ENTRIES + 8 * index + 4, 4) & 0x7FFFFFFF);
}

/* Resources are a tree of three levels: by kind, by name and by language. */
uint32_t rw_pe_paint_icon(rw_pe *file, rw_icon_painter *paint, void *user) {
    size_t root = offset_of(file, number_at(file, file->header + HEADER_RESOURCES, 4));
    size_t icons = file->size;
    for (size_t i = 0; i < entry_count(file, root); i++) {
        if (number_at(file, root + FOLDER_ENTRIES + 8 * i, 4) == RESOURCE_ICON)
            icons = entry_at(file, root, root, i);
    }
    uint32_t painted = 0;
    for (size_t i = 0; i < entry_count(file, icons); i++) {
        size_t data = entry_at(file, root, entry_at(file, root, icons, i), 0);
        painted += paint_bitmap(file, offset_of(file, number_at(file, data, 4)),
                                number_at(file, data + 4, 4), paint, user);
    }
    return painted;
}
