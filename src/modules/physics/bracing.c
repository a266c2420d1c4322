/* Light bodies that a heavy one presses against something firm.
 *
 * In each iteration a solver passes on only as much of a load as the light body's share of the two
 * masses, so the heavy one would sink through. So that lends it some of its inertia while it
 * presses. Their sum stays the same, and so does the weight of each. */
#include "modules/physics/state.h"

static const double easy_ratio = 3; /* of masses, which no solver minds */
static const double most_lent = 0.5;
/* A contact passes a load on if its normal is within 60 degrees of the last one's. */
static const double passing_cosine = 0.5;
static const double least_approach = 0.01; /* in a tick */

enum {
    LONGEST_CHAIN = 16,
};

static double mass_of(const rw_sim_body *body) {
    return body->dynamics.mass + body->load.mass;
}

static rw_sim_body *dynamic_body_of(const rw_sim_shape *shape) {
    return rw_shape_is_dynamic(shape) ? shape->def.body : NULL;
}

static bool is_light(const rw_sim_body *body, const rw_sim_body *heavy) {
    return body && mass_of(body) * easy_ratio < mass_of(heavy);
}

static void add_link(rw_simulation *simulation, rw_sim_body *body, rw_sim_body *other,
                     rw_vec3 direction) {
    if (body && rw_simulation_check(
                    simulation, rw_array_push(simulation->allocator, &simulation->links,
                                              (rw_link_to){other, direction, body->first_link})))
        body->first_link = simulation->links.count;
}

typedef struct approach {
    rw_simulation *simulation;
    rw_sim_body *heavy;
} approach;

/* What moves faster than the heavy one is not being run over, and must not strike with its mass. */
static bool may_be_run_over(void *context, void *user) {
    const approach *search = context;
    const rw_sim_shape *shape = user;
    const rw_sim_body *other = dynamic_body_of(shape);
    return is_light(other, search->heavy) && !shape->def.is_sensor &&
           rw_layers_meet(search->simulation, search->heavy->layer, shape->def.layer) &&
           rw_vec3_length(other->velocity.linear) < rw_vec3_length(search->heavy->velocity.linear);
}

static void note_approach(void *context, const rw_hit *hit) {
    const approach *search = context;
    if (rw_vec3_dot(hit->normal, search->heavy->velocity.linear) < 0)
        add_link(search->simulation, search->heavy, dynamic_body_of(hit->user),
                 rw_vec3_times(hit->normal, -1));
}

/* The blow of a landing comes in the tick before any contact is known. */
static void look_ahead(rw_simulation *simulation, rw_sim_body *heavy, double seconds) {
    approach search = {simulation, heavy};
    rw_probe probe = {.pose = heavy->track.pose,
                      .accepts = may_be_run_over,
                      .found = note_approach,
                      .context = &search};
    rw_vec3 motion = rw_vec3_times(heavy->velocity.linear, seconds);
    if (rw_vec3_length(motion) < least_approach)
        return;
    for (const rw_sim_shape *shape = heavy->shapes; shape; shape = shape->next) {
        probe.fixture = shape->fixture;
        if (shape->def.is_sensor)
            continue;
        simulation->backend->overlap(simulation->library, &probe, 0);
        simulation->backend->sweep(simulation->library, &probe, rw_vec3_times(motion, 1.5));
    }
}

/* Whether a push on a light body reaches something firm. If so, it and those between are listed. */
static bool is_trapped(rw_simulation *simulation, const rw_sim_body *heavy, rw_sim_body *body,
                       rw_vec3 push, int depth) {
    if (body->searched_for == heavy || depth == LONGEST_CHAIN)
        return body->searched_for == heavy && body->is_trapped;
    body->searched_for = heavy;
    body->is_trapped = false;
    for (uint32_t index = body->first_link; index && !body->is_trapped;) {
        rw_link_to link = simulation->links.items[index - 1];
        index = link.next;
        body->is_trapped = link.other != heavy &&
                           rw_vec3_dot(link.direction, push) > passing_cosine &&
                           (!is_light(link.other, heavy) ||
                            is_trapped(simulation, heavy, link.other, link.direction, depth + 1));
    }
    return body->is_trapped &&
           rw_simulation_check(simulation,
                               rw_array_push(simulation->allocator, &simulation->trapped, body));
}

static void lend(rw_simulation *simulation, rw_sim_body *heavy) {
    uint32_t bearers = 0;
    simulation->trapped.count = 0;
    for (uint32_t index = heavy->first_link; index;) {
        rw_link_to link = simulation->links.items[index - 1];
        index = link.next;
        bearers += is_light(link.other, heavy) && link.other->searched_for != heavy &&
                   is_trapped(simulation, heavy, link.other, link.direction, 0);
    }
    if (bearers == 0)
        return;
    double wanted = mass_of(heavy) / fmax(simulation->backend->hardest_ratio * bearers,
                                          simulation->trapped.count / most_lent);
    for (uint32_t i = 0; i < simulation->trapped.count; i++) {
        rw_sim_body *light = simulation->trapped.items[i];
        double loan = fmax(wanted - mass_of(light) - light->next_borrowed, 0);
        light->next_borrowed += loan;
        heavy->next_borrowed -= loan;
    }
    simulation->is_strained |= !rw_velocity_equal(heavy->velocity, (rw_velocity){0});
}

static void settle_loans(rw_simulation *simulation) {
    for (uint32_t i = 0; i < simulation->movers.count; i++) {
        rw_sim_body *body = simulation->movers.items[i];
        if (body->next_borrowed != body->borrowed) {
            body->borrowed = body->next_borrowed;
            rw_mass_commit_load(simulation, body);
        }
        body->next_borrowed = 0;
        body->first_link = 0;
        body->searched_for = NULL;
    }
}

void rw_bracing_update(rw_simulation *simulation, double seconds) {
    rw_sim_body *const *movers = simulation->movers.items;
    double lightest = INFINITY;
    double heaviest = 0;
    for (uint32_t i = 0; i < simulation->movers.count; i++) {
        double mass = mass_of(movers[i]);
        if (movers[i]->kind == RW_BODY_DYNAMIC) {
            lightest = mass < lightest ? mass : lightest;
            heaviest = mass > heaviest ? mass : heaviest;
        }
    }
    simulation->is_strained = false;
    if (heaviest <= lightest * easy_ratio && simulation->links.count == 0)
        return;
    simulation->links.count = 0;
    for (uint32_t i = 0; heaviest > lightest * easy_ratio && i < simulation->contacts.count; i++) {
        const rw_contact *contact = &simulation->contacts.items[i];
        rw_sim_body *first = dynamic_body_of(contact->shapes[0]);
        rw_sim_body *second = dynamic_body_of(contact->shapes[1]);
        add_link(simulation, first, second, rw_vec3_times(contact->normal, -1));
        add_link(simulation, second, first, contact->normal);
    }
    for (uint32_t i = 0; i < simulation->movers.count; i++) {
        if (movers[i]->kind != RW_BODY_DYNAMIC || mass_of(movers[i]) <= lightest * easy_ratio)
            continue;
        look_ahead(simulation, movers[i], seconds);
        lend(simulation, movers[i]);
    }
    settle_loans(simulation);
}
