/* Decodes accessors. tinygltf accepts ones that overrun their buffer. */
#include "core/base/bytes.h"
#include "modules/gltf/reading.h"

#include <math.h>
#include <string.h>

enum {
    SIGNED_BYTE = 5120,
    UNSIGNED_BYTE,
    SIGNED_SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT,
};

/* Items whose every byte lies within a buffer. */
typedef struct span {
    const unsigned char *bytes;
    size_t stride;
    int component_type;
} span;

/* An accessor on its way into an array: of integers for indices, else of floats. */
typedef struct decoding {
    rw_gltf_reading *reading;
    int index;
    rw_gltf_accessor accessor;
    bool is_indices;
    void *items;
} decoding;

/* 0 for a type that glTF does not have. */
static size_t size_of(int component_type) {
    if (component_type == SIGNED_BYTE || component_type == UNSIGNED_BYTE)
        return 1;
    if (component_type == SIGNED_SHORT || component_type == UNSIGNED_SHORT)
        return 2;
    return component_type == UNSIGNED_INT || component_type == FLOAT ? 4 : 0;
}

static bool is_unsigned(int component_type) {
    return component_type == UNSIGNED_BYTE || component_type == UNSIGNED_SHORT ||
           component_type == UNSIGNED_INT;
}

static uint32_t bits_at(const span *from, size_t item, size_t part) {
    size_t size = size_of(from->component_type);
    const unsigned char *bytes = from->bytes + item * from->stride + part * size;
    return (uint32_t)rw_little_endian(bytes, size);
}

static float number_of(uint32_t bits, int component_type, bool is_normalized) {
    if (component_type == FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    double range = ldexp(1, 8 * (int)size_of(component_type));
    double largest = (is_unsigned(component_type) ? range : range / 2) - 1;
    double whole = bits > largest ? bits - range : bits;
    return (float)(is_normalized ? fmax(whole / largest, -1) : whole);
}

static rw_status refuse(const decoding *work, const char *fault) {
    rw_asset_fail(work->reading->job, "accessor %d %s", work->index, fault);
    return RW_INVALID;
}

bool rw_gltf_view_bytes(const rw_gltf_reading *reading, int index, rw_gltf_bytes *bytes) {
    if (!rw_gltf_is_below(index, reading->summary.views))
        return false;
    rw_gltf_view view = rw_gltf_view_at(reading->document, (size_t)index);
    if (!rw_gltf_is_below(view.buffer, reading->summary.buffers))
        return false;
    rw_gltf_bytes buffer = rw_gltf_buffer_at(reading->document, (size_t)view.buffer);
    if (view.offset > buffer.count || view.length > buffer.count - view.offset)
        return false;
    *bytes = (rw_gltf_bytes){buffer.items + view.offset, view.length};
    return true;
}

rw_status rw_gltf_spend(rw_gltf_reading *reading, uint64_t numbers) {
    if (numbers > reading->numbers_left)
        return rw_asset_fail(reading->job, "it would unpack to far more than its own size");
    reading->numbers_left -= numbers;
    return RW_OK;
}

static rw_status locate(const decoding *work, const rw_gltf_range *range, int width, span *found) {
    const rw_gltf_reading *reading = work->reading;
    if (!rw_gltf_is_below(range->view, reading->summary.views))
        return refuse(work, "names a buffer view that is not there");
    rw_gltf_view view = rw_gltf_view_at(reading->document, (size_t)range->view);
    if (!rw_gltf_is_below(view.buffer, reading->summary.buffers))
        return refuse(work, "lies in a buffer that is not there");
    rw_gltf_bytes bytes;
    if (!rw_gltf_view_bytes(reading, range->view, &bytes))
        return refuse(work, "has a buffer view that overruns its buffer");
    size_t size = size_of(range->component_type) * (size_t)width;
    size_t stride = view.stride ? view.stride : size;
    if (size == 0 || stride < size)
        return refuse(work, "has items that overlap");
    if (range->offset > view.length || size > view.length - range->offset ||
        range->count - 1 > (view.length - range->offset - size) / stride)
        return refuse(work, "overruns its buffer view");
    *found = (span){bytes.items + range->offset, stride, range->component_type};
    return RW_OK;
}

static void copy_item(const decoding *work, const span *from, size_t item, size_t to) {
    if (work->is_indices) {
        ((uint32_t *)work->items)[to] = bits_at(from, item, 0);
        return;
    }
    size_t width = (size_t)work->accessor.width;
    for (size_t i = 0; i < width; i++)
        ((float *)work->items)[to * width + i] =
            number_of(bits_at(from, item, i), from->component_type, work->accessor.is_normalized);
}

static rw_status copy_dense(const decoding *work) {
    span items;
    rw_status status = locate(work, &work->accessor.items, work->accessor.width, &items);
    for (size_t i = 0; status == RW_OK && i < work->accessor.items.count; i++)
        copy_item(work, &items, i, i);
    return status;
}

static rw_status copy_sparse(const decoding *work) {
    const rw_gltf_accessor *accessor = &work->accessor;
    if (!is_unsigned(accessor->sparse_indices.component_type) ||
        accessor->sparse_items.count > accessor->items.count)
        return refuse(work, "has sparse indices of the wrong type, or too many");
    span indices;
    span items;
    rw_status status = locate(work, &accessor->sparse_indices, 1, &indices);
    if (status == RW_OK)
        status = locate(work, &accessor->sparse_items, accessor->width, &items);
    for (size_t i = 0; status == RW_OK && i < accessor->sparse_items.count; i++) {
        uint32_t index = bits_at(&indices, i, 0);
        if (index >= accessor->items.count)
            return refuse(work, "has a sparse index past its end");
        copy_item(work, &items, i, index);
    }
    return status;
}

static rw_status choose(decoding *work, int width) {
    if (!rw_gltf_is_below(work->index, work->reading->summary.accessors))
        return refuse(work, "is not there");
    work->accessor = rw_gltf_accessor_at(work->reading->document, (size_t)work->index);
    const rw_gltf_range *items = &work->accessor.items;
    if (work->accessor.width != width || size_of(items->component_type) == 0 ||
        (work->is_indices && !is_unsigned(items->component_type)))
        return refuse(work, "has the wrong type");
    if (items->count == 0 || items->count > (size_t)RW_MAX_MODEL_SIZE * (width == 1 ? 3 : 1))
        return refuse(work, "has no items, or too many");
    return rw_gltf_spend(work->reading, items->count * (size_t)width);
}

static rw_status decode(decoding *work, int width) {
    rw_status status = choose(work, width);
    if (status != RW_OK)
        return status;
    size_t size = work->accessor.items.count * (size_t)width * sizeof(uint32_t);
    work->items = rw_arena_alloc(&work->reading->scratch, size);
    if (!work->items)
        return RW_NO_MEMORY;
    if (work->accessor.items.view == RW_GLTF_ABSENT)
        memset(work->items, 0, size);
    else
        status = copy_dense(work);
    return status == RW_OK && work->accessor.is_sparse ? copy_sparse(work) : status;
}

rw_status rw_gltf_read_floats(rw_gltf_reading *reading, int accessor, int width, float **numbers,
                              uint32_t *count) {
    decoding work = {.reading = reading, .index = accessor};
    rw_status status = decode(&work, width);
    *numbers = work.items;
    *count = (uint32_t)work.accessor.items.count;
    for (size_t i = 0; status == RW_OK && i < (size_t)*count * (size_t)width; i++) {
        if (!isfinite((*numbers)[i]))
            return refuse(&work, "holds a number that is not finite");
    }
    return status;
}

rw_status rw_gltf_read_indices(rw_gltf_reading *reading, int accessor, uint32_t **indices,
                               uint32_t *count) {
    decoding work = {.reading = reading, .index = accessor, .is_indices = true};
    rw_status status = decode(&work, 1);
    *indices = work.items;
    *count = (uint32_t)work.accessor.items.count;
    return status;
}
