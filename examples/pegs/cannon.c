/* Aiming and shooting. */
#include "game.h"

#include <stdio.h>

typedef struct cannon {
    double speed, angle;
} cannon;

/* The keys turn it, and a mouse that moves points it. */
static double steer(game *self, rw_vec3 origin, double angle, double seconds) {
    angle += 60 * seconds * rw_input_axis(self->engine, "Left", "Right");
    rw_vec2 pointer = rw_input_mouse(self->engine).position;
    bool has_moved = pointer.x != self->pointer.x || pointer.y != self->pointer.y;
    rw_vec3 target;
    if (has_moved && rw_screen_to_world(self->engine, pointer, &target) == RW_OK)
        angle = atan2(target.x - origin.x, origin.y - target.y) / RW_DEGREE;
    self->pointer = pointer;
    return rw_clamp(angle, -82, 82);
}

/* The sight is one metre long, and is stretched to the first thing in the way. */
static void stretch_sight(game *self, rw_node sight, rw_vec2 origin, rw_vec2 direction) {
    double length = 20;
    rw_ray_hit hit;
    if (rw_raycast2d(self->engine, origin, direction, length, NULL, &hit) == RW_OK)
        length = hit.distance;
    rw_node_set_scale(self->world, sight, (rw_vec3f){1, (float)length, 1});
}

static void shoot(game *self, rw_vec3 origin, rw_vec3 velocity) {
    rw_spawn_def ball = {.prefab = "ball", .position = &origin};
    if (rw_engine_spawn(self->engine, &ball, &self->ball) != RW_OK) {
        fprintf(stderr, "%s\n", rw_engine_last_error(self->engine));
        rw_engine_quit(self->engine, 1);
        return;
    }
    rw_body_set_velocity(self->engine, self->ball, velocity);
    self->balls_left--;
    self->streak = 0;
    play_sound(self, "sounds/shot.wav", 1);
}

static void aim(rw_engine *engine, double seconds, void *state) {
    game *self = state;
    rw_world *world = self->world;
    rw_node node = rw_world_find(world, "Cannon");
    const cannon *found = rw_node_get(world, node, self->cannon);
    if (!found)
        return;
    rw_vec3 origin = rw_node_world_position(world, node);
    cannon gun = *found;
    gun.angle = steer(self, origin, gun.angle, seconds);
    rw_node_set(world, node, self->cannon, &gun);
    rw_node_set_rotation(world, node, rw_quat_from_euler((rw_vec3){0, 0, gun.angle * RW_DEGREE}));

    rw_vec3 direction = rw_node_direction(world, node, (rw_vec3){0, -1, 0});
    bool is_loaded = !rw_node_is_valid(world, self->ball) && !self->is_over;
    rw_node sight = rw_node_find(world, node, "Sight");
    rw_node_set_active(world, sight, is_loaded);
    stretch_sight(self, sight, rw_vec3_xy(origin), rw_vec3_xy(direction));
    if (is_loaded && rw_input_pressed(engine, "Shoot"))
        shoot(self, origin, rw_vec3_times(direction, gun.speed));
}

rw_status add_cannon(game *self) {
    static const rw_property properties[] = {
        {"speed", RW_TYPE_FLOAT, offsetof(cannon, speed), .doc = "Of a ball, in metres a second."},
        {"angle", RW_TYPE_FLOAT, offsetof(cannon, angle), .doc = "In degrees from straight down."},
    };
    static const rw_component_def definition = {
        .key = "cannon",
        .size = sizeof(cannon),
        .properties = properties,
        .property_count = sizeof properties / sizeof *properties,
    };
    rw_status status = rw_component_register(self->world, &definition, &self->cannon);
    if (status != RW_OK)
        return status;
    return rw_engine_add_system(self->engine,
                                &(rw_system_def){"aim", RW_PHASE_UPDATE, aim, .user = self});
}
