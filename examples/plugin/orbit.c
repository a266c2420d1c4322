/* A native plugin: the component `orbit` circles its node about the parent, and draws a trail. */
#include <math.h>
#include <rowan/rowan.h>

enum {
    TRAIL_POINTS = 48,
};

static const double full_turn = 6.283185307179586;

typedef struct orbit {
    double radius, period, turns;
    rw_color color;

    /* No property names these, so files, scripts and the inspector do not see them. */
    rw_vec3 trail[TRAIL_POINTS];
    int trail_length;
} orbit;

/* One for each engine, so the plugin needs no globals. */
typedef struct orbits {
    rw_component component;
    rw_query *writing, *reading;
} orbits;

static void move_batch(rw_world *world, const rw_batch *batch, void *seconds) {
    orbit *all = batch->columns[0];
    for (uint32_t i = 0; i < batch->nodes.count; i++) {
        all[i].turns += *(double *)seconds / all[i].period;
        double angle = all[i].turns * full_turn;
        rw_node_set_position(world, batch->nodes.items[i],
                             (rw_vec3){all[i].radius * cos(angle), all[i].radius * sin(angle), 0});
    }
}

static void update(rw_engine *engine, double seconds, void *user) {
    (void)engine;
    rw_query_each(((orbits *)user)->writing, move_batch, &seconds);
}

static void extend_trails(rw_world *world, const rw_batch *batch, void *user) {
    orbit *all = batch->columns[0];
    (void)user;
    for (uint32_t i = 0; i < batch->nodes.count; i++) {
        all[i].trail_length += all[i].trail_length < TRAIL_POINTS;
        for (int point = all[i].trail_length - 1; point > 0; point--)
            all[i].trail[point] = all[i].trail[point - 1];
        all[i].trail[0] = rw_node_world_position(world, batch->nodes.items[i]);
    }
}

/* By now every parent has moved too, whatever moves it. */
static void late_update(rw_engine *engine, double seconds, void *user) {
    (void)engine, (void)seconds;
    rw_query_each(((orbits *)user)->writing, extend_trails, NULL);
}

static void paint_trails(rw_world *world, const rw_batch *batch, void *canvas) {
    const orbit *all = batch->columns[0];
    for (uint32_t i = 0; i < batch->nodes.count; i++) {
        rw_brush brush = {.color = all[i].color, .order = 1};
        rw_draw_disc(canvas, rw_node_world_position(world, batch->nodes.items[i]), 0.25, &brush);
        brush.order = 0;
        for (int point = 1; point < all[i].trail_length; point++) {
            brush.color.a = 1 - (float)point / TRAIL_POINTS;
            rw_draw_line(canvas, all[i].trail[point - 1], all[i].trail[point], 0.08, &brush);
        }
    }
}

static void paint(rw_canvas *canvas, void *user) {
    rw_query_each(((orbits *)user)->reading, paint_trails, canvas);
}

static rw_status trail_length(rw_call *call) {
    const orbits *plugin = rw_call_user(call);
    const rw_world *world = rw_engine_world(rw_call_engine(call));
    const orbit *own = rw_node_get(world, rw_call_argument(call, 0).node, plugin->component);
    if (!own)
        return rw_call_fail(call, "the node has no orbit");
    double metres = 0;
    for (int point = 1; point < own->trail_length; point++) {
        rw_vec3 from = own->trail[point - 1];
        rw_vec3 to = own->trail[point];
        metres += hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z);
    }
    return rw_call_return(call, (rw_slot){.number = metres});
}

static rw_status add_component(rw_world *world, orbits *plugin) {
    static const orbit defaults = {.radius = 1, .period = 2, .color = {1, 1, 1, 1}};
    static const rw_property properties[] = {
        {"radius", RW_TYPE_FLOAT, offsetof(orbit, radius), RW_PROPERTY_SHORTHAND | RW_PROPERTY_MIN,
         .doc = "In metres."},
        {"period", RW_TYPE_FLOAT, offsetof(orbit, period), RW_PROPERTY_POSITIVE,
         .doc = "Seconds for one turn."},
        {"turns", RW_TYPE_FLOAT, offsetof(orbit, turns), .doc = "How many it has made."},
        {"color", RW_TYPE_COLOR, offsetof(orbit, color), .doc = "Of the node and its trail."},
    };
    rw_component_def def = {.key = "orbit",
                            .doc = "Circles the node about its parent.",
                            .size = sizeof(orbit),
                            .defaults = &defaults,
                            .properties = properties,
                            .property_count = sizeof properties / sizeof *properties};
    rw_status status = rw_component_register(world, &def, &plugin->component);
    if (status == RW_OK)
        status = rw_query_create(world, &(rw_term){plugin->component, .writes = true}, 1,
                                 &plugin->writing);
    if (status == RW_OK)
        status = rw_query_create(world, &(rw_term){plugin->component, .writes = false}, 1,
                                 &plugin->reading);
    return status;
}

static rw_status setup(rw_engine *engine, void *state) {
    static const rw_operation operations[] = {
        {"orbit.trail_length(node: Node) -> number", trail_length, .doc = "In metres."},
    };
    rw_status status = add_component(rw_engine_world(engine), state);
    if (status == RW_OK)
        status = rw_engine_add_system(
            engine, &(rw_system_def){"orbit", RW_PHASE_UPDATE, update, .user = state});
    if (status == RW_OK)
        status = rw_engine_add_system(
            engine, &(rw_system_def){"orbit", RW_PHASE_LATE_UPDATE, late_update, .user = state});
    if (status == RW_OK)
        status = rw_engine_add_painter(engine, paint, NULL, state);
    if (status == RW_OK)
        status = rw_engine_add_operations(engine, "Orbits", operations, 1, state);
    return status;
}

static const rw_plugin orbit_plugin = {
    .name = "orbit", .state_size = sizeof(orbits), .setup = setup};

const rw_plugin_export rw_exported_plugin = {RW_ABI_VERSION, &orbit_plugin};
