/* Keeps each shape's fixture as its definition has it, by the least change that will do. */
#include "modules/physics/state.h"

static const rw_pose no_offset = {.rotation.w = 1};

rw_pose rw_shape_pose(const rw_sim_shape *shape) {
    const rw_sim_body *body = shape->def.body;
    return body ? rw_pose_compose(&body->track.pose, &shape->slide.pose) : shape->slide.pose;
}

static const rw_pose *previous_offset(const rw_simulation *simulation, const rw_sim_shape *shape) {
    return shape->slid_in == simulation->tick ? &shape->slide.previous : &shape->slide.pose;
}

rw_pose rw_shape_previous_pose(const rw_simulation *simulation, const rw_sim_shape *shape) {
    const rw_sim_body *body = shape->def.body;
    return body ? rw_pose_compose(&body->track.previous, previous_offset(simulation, shape))
                : shape->slide.pose;
}

rw_pose rw_shape_pose_within_tick(const rw_simulation *simulation, const rw_sim_shape *shape,
                                  double share) {
    const rw_track *track = &shape->def.body->track;
    rw_pose outer = rw_pose_blend(&track->previous, &track->pose, share);
    rw_pose offset = rw_pose_blend(previous_offset(simulation, shape), &shape->slide.pose, share);
    return rw_pose_compose(&outer, &offset);
}

rw_pose rw_shape_object_pose(const rw_sim_shape *shape) {
    return shape->object ? rw_shape_pose(shape) : shape->def.body->track.pose;
}

double rw_shape_thinnest(const rw_simulation *simulation, const rw_sim_shape *shape) {
    rw_vec3 half = shape->def.solid.half_extents;
    return fmin(fmin(half.x, half.y), simulation->backend->is_flat ? INFINITY : half.z);
}

static rw_fixture_def fixture_def_of(rw_sim_shape *shape, const rw_shape_def *def) {
    return (rw_fixture_def){&def->solid, shape->object ? no_offset : def->offset, def->surface,
                            shape};
}

static void commit(rw_simulation *simulation, const rw_sim_shape *shape) {
    if (shape->object)
        simulation->backend->commit(simulation->library, shape->object, NULL);
    else
        rw_simulation_mark(simulation, shape->def.owner.index, RW_DIRTY_OBJECT);
}

static bool attach(rw_simulation *simulation, rw_sim_shape *shape, bool is_apart) {
    const rw_shape_def *def = &shape->def;
    if (is_apart) {
        rw_object_kind kind = def->body ? RW_OBJECT_KINEMATIC : RW_OBJECT_STATIC;
        rw_pose pose = rw_shape_pose(shape);
        shape->object = rw_simulation_add_object(
            simulation, def->is_sensor ? RW_OBJECT_SENSOR : kind, &pose, def->layer);
        if (!shape->object)
            return false;
    }
    rw_fixture_def fixture = fixture_def_of(shape, def);
    shape->fixture = simulation->backend->attach(
        simulation->library, is_apart ? shape->object : def->body->object, &fixture);
    commit(simulation, shape);
    if (def->body && def->body->is_previewed)
        rw_kinematic_preview_shape(simulation, shape);
    return rw_simulation_check(simulation, shape->fixture != NULL);
}

/* Its overlaps end when it is sensed. */
static void retire(rw_simulation *simulation, rw_sim_shape *shape) {
    if (shape->object)
        simulation->backend->remove(simulation->library, shape->object);
    rw_sensors_note(simulation, shape);
    simulation->sensor_count -= shape->def.is_sensor;
    shape->is_live = false;
    shape->next = simulation->spare_shapes;
    simulation->spare_shapes = shape;
}

void rw_shape_remove(rw_simulation *simulation, rw_sim_shape *shape) {
    rw_sim_body *body = shape->def.body;
    if (body) {
        rw_mass_count(simulation, shape, -1);
        if (body->core == shape)
            body->core = NULL;
        *(shape->previous ? &shape->previous->next : &body->shapes) = shape->next;
        if (shape->next)
            shape->next->previous = shape->previous;
        body->shape_count--;
    }
    if (!shape->object && shape->fixture) {
        simulation->backend->detach(simulation->library, shape->fixture);
        commit(simulation, shape);
    }
    retire(simulation, shape);
}

/* The body's object takes its fixtures along. */
void rw_shapes_remove_with_body(rw_simulation *simulation, rw_sim_body *body) {
    for (rw_sim_shape *shape = body->shapes, *next; shape; shape = next) {
        rw_sim_entry *entry = &simulation->entries.items[shape->def.node.index];
        *(entry->collider == shape ? &entry->collider : &entry->ground) = NULL;
        next = shape->next;
        retire(simulation, shape);
    }
    body->shapes = NULL;
}

static rw_sim_shape *make(rw_simulation *simulation, const rw_shape_def *def) {
    rw_sim_shape *shape = simulation->spare_shapes;
    if (shape)
        simulation->spare_shapes = shape->next;
    else
        shape = rw_alloc_zeroed(simulation->allocator, sizeof *shape);
    rw_simulation_check(simulation, shape != NULL);
    if (!shape)
        return NULL;
    *shape = (rw_sim_shape){.def = *def,
                            .serial = ++simulation->last_serial,
                            .slide = {def->offset, def->offset, def->offset, 0},
                            .is_live = true,
                            .is_sliding = shape->is_sliding,
                            .needs_sensing = shape->needs_sensing};
    simulation->sensor_count += def->is_sensor;
    if (def->body) {
        shape->next = def->body->shapes;
        if (shape->next)
            shape->next->previous = shape;
        def->body->shapes = shape;
        def->body->shape_count++;
        rw_mass_count(simulation, shape, 1);
    }
    rw_sensors_note(simulation, shape);
    if (attach(simulation, shape,
               !def->body || def->is_sensor || def->solid.kind == RW_SOLID_CHUNK))
        return shape;
    rw_shape_remove(simulation, shape);
    return NULL;
}

void rw_shape_follow(rw_simulation *simulation, rw_sim_shape *shape) {
    if (shape->object) {
        rw_pose pose = rw_shape_pose(shape);
        simulation->backend->place(simulation->library, shape->object, &pose);
    }
    rw_sensors_note(simulation, shape);
}

void rw_shape_set_offset(rw_simulation *simulation, rw_sim_shape *shape, const rw_pose *offset) {
    shape->slide = (rw_track){*offset, *offset, *offset, 0};
    rw_shape_follow(simulation, shape);
    if (shape->def.body && shape->def.body->is_previewed)
        rw_kinematic_preview_shape(simulation, shape);
}

static bool solids_equal(const rw_solid *a, const rw_solid *b) {
    return a->kind == b->kind && rw_vec3_equal(a->half_extents, b->half_extents) &&
           a->radius == b->radius && rw_vec3_equal(a->scale, b->scale) &&
           a->vertices == b->vertices && a->triangle_count == b->triangle_count &&
           a->heights == b->heights && a->columns == b->columns && a->rows == b->rows &&
           a->version == b->version;
}

static unsigned changes_between(const rw_shape_def *a, const rw_shape_def *b) {
    bool has_same_surface = a->surface.friction == b->surface.friction &&
                            a->surface.restitution == b->surface.restitution &&
                            a->surface.one_way == b->surface.one_way;
    return (solids_equal(&a->solid, &b->solid) ? 0 : RW_CHANGED_SOLID) |
           (rw_pose_equal(&a->offset, &b->offset) ? 0 : RW_CHANGED_OFFSET) |
           (has_same_surface ? 0 : RW_CHANGED_SURFACE);
}

/* Moved by the game within a kinematic body, it goes all the way, as that does. */
static bool slides(const rw_shape_def *before, const rw_shape_def *def) {
    return def->body && def->body->kind == RW_BODY_KINEMATIC && def->placement != before->placement;
}

/* It is at its new place at once, and the next tick senses what lay on the way. */
static void slide_sensor(rw_simulation *simulation, rw_sim_shape *shape, const rw_pose *offset) {
    uint64_t next_tick = simulation->tick + 1;
    rw_pose from = shape->slid_in == next_tick ? shape->slide.previous : shape->slide.pose;
    rw_shape_set_offset(simulation, shape, offset);
    shape->slide.previous = from;
    shape->slid_in = next_tick;
}

static bool set_apart(rw_simulation *simulation, rw_sim_shape *shape) {
    simulation->backend->detach(simulation->library, shape->fixture);
    commit(simulation, shape);
    shape->fixture = NULL;
    return attach(simulation, shape, true);
}

static bool change(rw_simulation *simulation, rw_sim_shape *shape, const rw_shape_def *def) {
    unsigned changes = changes_between(&shape->def, def);
    bool moves = changes & RW_CHANGED_OFFSET;
    bool is_slide = moves && slides(&shape->def, def);
    if (is_slide && !shape->object && !set_apart(simulation, shape))
        return false;
    if (shape->object)
        changes &= ~(unsigned)RW_CHANGED_OFFSET;
    rw_fixture_def fixture = fixture_def_of(shape, def);
    if (changes &&
        !simulation->backend->update(simulation->library, shape->fixture, &fixture, changes))
        return rw_simulation_check(simulation, false);
    if (shape->object && def->layer != shape->def.layer)
        simulation->backend->set_filter(simulation->library, shape->object,
                                        rw_filter_of(simulation, def->layer));
    if ((changes & RW_CHANGED_SOLID) || def->layer != shape->def.layer)
        rw_sensors_note(simulation, shape);

    bool changes_mass = moves || (changes & RW_CHANGED_SOLID) || def->density != shape->def.density;
    if (changes_mass)
        rw_mass_count(simulation, shape, -1);
    shape->def = *def;
    if (changes_mass)
        rw_mass_count(simulation, shape, 1);
    if ((changes & ~(unsigned)RW_CHANGED_SURFACE) || (changes_mass && !shape->object))
        commit(simulation, shape);
    if (is_slide && def->is_sensor)
        slide_sensor(simulation, shape, &def->offset);
    else if (is_slide)
        rw_kinematic_slide(simulation, shape, &def->offset);
    else if (moves)
        rw_shape_set_offset(simulation, shape, &def->offset);
    return true;
}

static bool has_same_role(const rw_shape_def *a, const rw_shape_def *b) {
    return rw_node_equal(a->node, b->node) && rw_node_equal(a->owner, b->owner) &&
           rw_node_equal(a->trigger, b->trigger) && a->body == b->body &&
           a->is_sensor == b->is_sensor;
}

bool rw_shape_is_as(const rw_sim_shape *shape, const rw_shape_def *def) {
    return has_same_role(&shape->def, def) && shape->def.layer == def->layer &&
           changes_between(&shape->def, def) == 0;
}

rw_sim_shape *rw_shape_update(rw_simulation *simulation, rw_sim_shape *shape,
                              const rw_shape_def *def) {
    bool is_kept = shape && has_same_role(&shape->def, def);
    if (is_kept && change(simulation, shape, def))
        return shape;
    if (shape)
        rw_shape_remove(simulation, shape);
    return is_kept ? NULL : make(simulation, def);
}
