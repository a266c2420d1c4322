#include "modules/render/list/mesh.h"

#include "core/base/maths.h"

/* How far, in pixels, the outline of a simplified ball may lie inside the true one. */
static const double outline_tolerance = 0.2;

enum {
    FEWEST_SIMPLIFIED_RINGS = 6,
    FEWEST_SIMPLIFIED_SLICES = 12,
};

static bool reserve(const rw_allocator *allocator, rw_mesh *mesh, size_t vertices, size_t quads) {
    return rw_array_reserve(allocator, &mesh->positions, vertices) &&
           rw_array_reserve(allocator, &mesh->normals, vertices) &&
           rw_array_reserve(allocator, &mesh->uvs, 2 * vertices) &&
           rw_array_reserve(allocator, &mesh->poles, vertices) &&
           rw_array_reserve(allocator, &mesh->indices, 6 * quads);
}

static void add_vertex(rw_mesh *mesh, rw_vec3 position, rw_vec3 normal, rw_vec2 uv, float pole) {
    mesh->positions.items[mesh->positions.count++] = rw_vec3_to_floats(position);
    mesh->normals.items[mesh->normals.count++] = rw_vec3_to_floats(normal);
    mesh->uvs.items[mesh->uvs.count++] = (float)uv.x;
    mesh->uvs.items[mesh->uvs.count++] = (float)uv.y;
    mesh->poles.items[mesh->poles.count++] = pole;
}

static void add_quad(rw_mesh *mesh, const uint32_t corners[4]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < RW_COUNT(order); i++)
        mesh->indices.items[mesh->indices.count++] = corners[order[i]];
}

/* A square that faces along `normal`, at `distance` from the origin. The top of its texture is
 * toward +Y, or else toward -Z. */
static void add_face(rw_mesh *mesh, rw_vec3 normal, double distance) {
    static const rw_vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    rw_vec3 along = normal.y == 0 ? (rw_vec3){0, 1, 0} : (rw_vec3){0, 0, -1};
    rw_vec3 across = rw_vec3_cross(along, normal);
    uint32_t first = mesh->positions.count;
    for (size_t i = 0; i < RW_COUNT(corners); i++) {
        rw_vec3 offset =
            rw_vec3_add(rw_vec3_times(across, corners[i].x), rw_vec3_times(along, corners[i].y));
        add_vertex(mesh, rw_vec3_add(rw_vec3_times(normal, distance), offset), normal,
                   (rw_vec2){(1 + corners[i].x) / 2, (1 - corners[i].y) / 2}, 0);
    }
    add_quad(mesh, (uint32_t[]){first, first + 1, first + 2, first + 3});
}

static bool make_cube(const rw_allocator *allocator, rw_mesh *mesh) {
    static const rw_vec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                      {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    if (!reserve(allocator, mesh, 24, 6))
        return false;
    for (size_t i = 0; i < RW_COUNT(normals); i++)
        add_face(mesh, normals[i], 1);
    return true;
}

static bool make_square(const rw_allocator *allocator, rw_mesh *mesh) {
    if (!reserve(allocator, mesh, 8, 2))
        return false;
    add_face(mesh, (rw_vec3){0, 1, 0}, 0);
    add_face(mesh, (rw_vec3){0, -1, 0}, 0);
    return true;
}

/* It starts and ends at the back, where the texture's two edges meet. The poles are exact, so that
 * an outline finds their vertices to be one. */
static void add_circle(rw_mesh *mesh, double share_down, uint32_t slices, float pole) {
    double width = share_down < 1 ? sin(RW_PI * share_down) : 0;
    for (uint32_t slice = 0; slice <= slices; slice++) {
        double around = 2 * RW_PI * (slice % slices) / slices;
        rw_vec3 point = {-width * sin(around), cos(RW_PI * share_down), -width * cos(around)};
        add_vertex(mesh, point, point, (rw_vec2){(double)slice / slices, share_down}, pole);
    }
}

/* The middle circle is there twice, and the band between the two is a capsule's side. */
static bool make_round(const rw_allocator *allocator, rw_mesh *mesh, uint32_t rings,
                       uint32_t slices) {
    if (!reserve(allocator, mesh, (size_t)(rings + 2) * (slices + 1), (size_t)(rings + 1) * slices))
        return false;
    for (uint32_t ring = 0; ring <= rings / 2; ring++)
        add_circle(mesh, (double)ring / rings, slices, 1);
    for (uint32_t ring = rings / 2; ring <= rings; ring++)
        add_circle(mesh, (double)ring / rings, slices, -1);
    for (uint32_t band = 0; band <= rings; band++) {
        for (uint32_t slice = 0; slice < slices; slice++) {
            uint32_t above = band * (slices + 1) + slice;
            uint32_t below = above + slices + 1;
            add_quad(mesh, (uint32_t[]){above, below, below + 1, above + 1});
        }
    }
    return true;
}

static uint32_t grid_index(int x, int z) {
    return (uint32_t)(z * (RW_PATCH_CELLS + 1) + x);
}

/* The square is split from its (+X, -Z) corner to its (-X, +Z) one, as a height field's cells are.
 */
static void add_square(rw_mesh *mesh, int x, int z, int size) {
    add_quad(mesh, (uint32_t[]){grid_index(x + size, z), grid_index(x, z), grid_index(x, z + size),
                                grid_index(x + size, z + size)});
}

static bool is_on_rim(int x, int z) {
    return x % RW_PATCH_CELLS == 0 || z % RW_PATCH_CELLS == 0;
}

/* A fan about the square's middle, which takes in every point of the patch's rim. So no crack opens
 * between two patches, whatever the detail of each. */
static void add_rim_square(rw_mesh *mesh, int x, int z, int size) {
    static const int ways[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    uint32_t middle = grid_index(x + size / 2, z + size / 2);
    for (size_t side = 0; side < RW_COUNT(ways); side++) {
        const int *way = ways[side];
        int stride = is_on_rim(x + way[0], z + way[1]) ? 1 : size;
        for (int done = 0; done < size; done += stride) {
            mesh->indices.items[mesh->indices.count++] = middle;
            mesh->indices.items[mesh->indices.count++] = grid_index(x, z);
            x += way[0] * stride;
            z += way[1] * stride;
            mesh->indices.items[mesh->indices.count++] = grid_index(x, z);
        }
    }
}

static bool make_patch(const rw_allocator *allocator, rw_mesh *mesh, int squares) {
    enum {
        POINTS = RW_PATCH_CELLS + 1
    };
    if (!reserve(allocator, mesh, (size_t)POINTS * POINTS, (size_t)RW_PATCH_CELLS * RW_PATCH_CELLS))
        return false;
    for (int z = 0; z < POINTS; z++) {
        for (int x = 0; x < POINTS; x++)
            add_vertex(mesh, (rw_vec3){x, 0, z}, (rw_vec3){0, 1, 0}, (rw_vec2){0}, 0);
    }
    int size = RW_PATCH_CELLS / squares;
    for (int z = 0; z < RW_PATCH_CELLS; z += size) {
        for (int x = 0; x < RW_PATCH_CELLS; x += size) {
            if (size > 1 && (is_on_rim(x, z) || is_on_rim(x + size, z + size)))
                add_rim_square(mesh, x, z, size);
            else
                add_square(mesh, x, z, size);
        }
    }
    return true;
}

rw_status rw_mesh_generate(const rw_allocator *allocator, rw_mesh_key key, rw_mesh *mesh) {
    *mesh = (rw_mesh){0};
    bool made;
    if (key.kind == RW_MESH_CUBE)
        made = make_cube(allocator, mesh);
    else if (key.kind == RW_MESH_SQUARE)
        made = make_square(allocator, mesh);
    else if (key.kind == RW_MESH_PATCH)
        made = make_patch(allocator, mesh, key.rings);
    else
        made = make_round(allocator, mesh, key.rings, key.slices);
    return made ? RW_OK : RW_NO_MEMORY;
}

void rw_mesh_free(const rw_allocator *allocator, rw_mesh *mesh) {
    rw_array_free(allocator, &mesh->positions);
    rw_array_free(allocator, &mesh->normals);
    rw_array_free(allocator, &mesh->uvs);
    rw_array_free(allocator, &mesh->poles);
    rw_array_free(allocator, &mesh->indices);
}

rw_mesh_levels rw_mesh_levels_of(rw_mesh_key key) {
    rw_mesh_levels levels = {.keys[0] = key, .pixels_of_last = INFINITY};
    for (int i = 1; key.kind == RW_MESH_ROUND && i < RW_MESH_LEVELS; i++) {
        /* An even number of rings keeps a circle at the equator, where a capsule parts. */
        key = (rw_mesh_key){key.kind, (uint16_t)(key.rings / 4 * 2), (uint16_t)(key.slices / 2)};
        if (key.rings < FEWEST_SIMPLIFIED_RINGS || key.slices < FEWEST_SIMPLIFIED_SLICES)
            break;
        /* Up to this size, a circle of so many sides passes for a true one. */
        double sides = fmin(2 * key.rings, key.slices);
        levels.most_pixels[i - 1] =
            (float)(outline_tolerance * 2 * sides * sides / (RW_PI * RW_PI));
        levels.keys[i] = key;
        levels.last = (uint8_t)i;
        levels.pixels_of_last = levels.most_pixels[i - 1];
    }
    return levels;
}
