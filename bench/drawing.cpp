/* Whole frames that draw: scene, still and sprites. */
#include "game.hpp"
#include "rowan_tree.hpp"
#include "workloads.hpp"

/* The renderer and the statistics have no public header. */
extern "C" {
#include "engine/profile/stats.h"
#include "modules/render/gl/renderer.h"
#include "platform/gl_context.h"
#include "rowan/extend/canvas.h"
}

#include <chrono>
#include <cmath>
#include <cstdio>
#include <epoxy/gl.h>
#include <sstream>

namespace {

constexpr uint32_t shape_count = 100000;
constexpr rw_vec2 screen = {1280, 720};

/* A square field of shapes, seen from above one corner. */
std::string field_text(uint32_t count, bool has_scripts) {
    const char *const kinds[] = {"cuboid", "ball", "capsule"};
    auto side = static_cast<uint32_t>(std::sqrt(count));
    std::string text = "[[nodes]]\ncamera = { far = 10000 }\nposition = [0, " +
                       std::to_string(side / 8) + ", 0]\nrotation_degrees = [-25, -135, 0]\n";
    for (uint32_t i = 0; i < count; i++) {
        text += "[[nodes]]\nposition = [" + std::to_string(i % side) + ", 0, " +
                std::to_string(i / side) + "]\nshape = '" + kinds[i % 3] +
                "'\ncolor = [0.9, 0.5, 0.5]\n" + (has_scripts ? "script = 'mover.lua'\n" : "");
    }
    return text;
}

void move_by_handle(rw_world *world, const std::vector<rw_node> &nodes) {
    for (rw_node node : nodes) {
        rw_vec3 position = rw_node_transform(world, node).position;
        rw_node_set_position(world, node, {position.x + 1.0 / 60, position.y, position.z});
    }
}

uint32_t prepare(const Engine &engine) {
    uint32_t instances = 0;
    require(rw_render_prepare_game(engine.get(), screen, &instances) == RW_OK, "preparing a view");
    return instances;
}

Contestant playing(uint32_t count, bool has_scripts) {
    auto folder = std::make_shared<Folder>();
    folder->write("main.toml", field_text(count, has_scripts));
    folder->write("mover.lua", "local velocity = vec3(1, 0, 0)\n"
                               "function on_update(dt) self.pos = self.pos + velocity * dt end\n");
    Engine engine = start_game(folder->path / "main.toml");
    rw_world *world = rw_engine_world(engine.get());
    std::vector<rw_node> moved;
    rw_node node = rw_node_first_child(world, rw_world_root(world));
    while (!has_scripts && !rw_node_is_null(node = rw_node_next_sibling(world, node)))
        moved.push_back(node);
    auto instances = std::make_shared<uint32_t>();
    auto run = [folder, engine, world, moved, instances](int) {
        move_by_handle(world, moved);
        run_frames(engine, 1);
        *instances = prepare(engine);
    };
    return {.name = has_scripts ? "Lua" : "C", .run = run, .result = [instances] {
                return std::vector<double>{static_cast<double>(*instances)};
            }};
}

/* The workload `frame`, on as many nodes under the root. */
Contestant bare_frame() {
    static const Poses poses;
    auto tree = std::make_shared<RowanTree>(Parents(shape_count, no_parent));
    return {.name = "Rowan frame", .run = [tree](int round) {
                set_every_local(*tree, poses, round);
                tree->propagate();
            }};
}

class Context {
  public:
    Context() {
        require(rw_offscreen_open(&offscreen) == nullptr, "opening an OpenGL context");
    }
    Context(const Context &) = delete;
    ~Context() {
        rw_offscreen_close(&offscreen);
    }

  private:
    rw_offscreen offscreen = {};
};

void draw(const Engine &engine) {
    rw_view view;
    uint32_t texture = 0;
    require(rw_drawing_game_view(engine.get(), screen, &view) == RW_OK &&
                rw_render_texture(engine.get(), &view, true, &texture) == RW_OK,
            "drawing");
    glFinish();
}

/* They wait on a query that no sample has passed. Uploads still happen. */
void skip_draw_calls() {
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(query, GL_QUERY_WAIT);
}

/* A million shapes, a metre apart, of which the camera sees a tenth. A tenth of those move, and lie
 * scattered among the rest in the order of creation too. */
struct StillField {
    explicit StillField(bool has_still_ones) {
        folder.write("main.toml", "[[nodes]]\ncamera = { far = 316 }\nposition = [500, 30, "
                                  "800]\nrotation_degrees = [-15, 0, 0]\n");
        engine = start_game(folder.path / "main.toml");
        world = rw_engine_world(engine.get());
        camera = rw_node_first_child(world, rw_world_root(world));
        rw_view view;
        require(rw_drawing_game_view(engine.get(), screen, &view) == RW_OK, "finding the view");
        rw_volume volume = rw_view_volume(&view);
        rw_component component = rw_engine_builtin(engine.get(), RW_BUILTIN_SHAPE);
        auto shape =
            *static_cast<const rw_shape *>(rw_component_definition(world, component)->defaults);
        const rw_shape_kind kinds[] = {RW_SHAPE_CUBOID, RW_SHAPE_BALL, RW_SHAPE_CAPSULE};
        for (uint32_t i = 0; i < 1000000; i++) {
            rw_vec3 position = {i % 1000 + 0.0, 0, std::floor(i / 1000.0)};
            bool moves = rw_volume_touches_ball(&volume, position, 0) && seen++ % 10 == 0 &&
                         moved.size() < 10000;
            if (!moves && !has_still_ones)
                continue;
            rw_node node = rw_node_create(world, rw_world_root(world), nullptr);
            shape.kind = kinds[i % 3];
            rw_node_set_position(world, node, position);
            rw_node_set(world, node, component, &shape);
            if (moves)
                moved.push_back(node);
        }
        require(moved.size() == 10000, "having a tenth in view");
    }

    void step(bool moves_camera) const {
        move_by_handle(world, moved);
        if (moves_camera)
            rw_node_translate(world, camera, {1.0 / 60, 0, 0});
        run_frames(engine, 1);
    }

    /* The first picture uploads everything. */
    double uploaded_kilobytes(bool moves_camera) const {
        for (int frame = 0; frame < 2; frame++) {
            step(moves_camera);
            draw(engine);
        }
        rw_allocator allocator = rw_default_allocator();
        rw_arena arena = {};
        arena.allocator = &allocator;
        double bytes = 0;
        bool is_counted = rw_value_number(
            rw_value_get(rw_engine_stats(engine.get(), &arena), "uploaded_bytes"), &bytes);
        rw_arena_free(&arena);
        rw_render_release(engine.get());
        require(is_counted, "counting the bytes");
        return bytes / 1000;
    }

    Folder folder;
    Engine engine;
    rw_world *world;
    rw_node camera;
    std::vector<rw_node> moved;
    uint32_t seen = 0;
};

constexpr int sprite_count = 100000;
constexpr int sprite_frames = 20;
constexpr int warm_up_frames = 5;

struct Heat {
    double checksum, frame_time;
};

/* A disc 8 pixels across, as a TGA file. */
std::string disc_image() {
    std::string bytes = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 32, 40};
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 8; x++) {
            int alpha = std::hypot(x - 3.5, y - 3.5) < 4 ? 255 : 0;
            for (int channel : {200, 30 * y, 30 * x, alpha})
                bytes += static_cast<char>(channel);
        }
    }
    return bytes;
}

/* One folder is both engines' game. */
void write_sprite_game(const Folder &folder) {
    folder.write("disc.tga", disc_image());
    for (const char *name : {"bouncer.lua", "love_sprites.lua"})
        std::filesystem::copy_file(std::filesystem::path(SCRIPTS_FOLDER) / name,
                                   folder.path / (*name == 'l' ? "main.lua" : name));
    std::string scene = "[lighting]\nbackground = '#000000'\n[[nodes]]\nposition = [640, -360, "
                        "10]\ncamera = { kind = 'orthographic', size = 720 }\n";
    std::string places;
    Random random(5);
    for (int i = 0; i < sprite_count; i++) {
        std::string x = std::to_string(random.below(1272));
        std::string y = std::to_string(random.below(712));
        places.append(x).append(" ").append(y).append("\n");
        scene.append("[[nodes]]\nposition = [")
            .append(x)
            .append(", -")
            .append(y)
            .append(", 0]\nscript = 'bouncer.lua'\n"
                    "sprite = { texture = 'disc.tga', pixels_per_unit = 1, pivot = [0, 1] }\n");
    }
    folder.write("main.toml", scene);
    folder.write("places.txt", places);
}

Heat run_rowan(const Folder &folder) {
    Engine engine = start_game(folder.path / "main.toml");
    auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < sprite_frames; frame++) {
        if (frame == warm_up_frames)
            start = std::chrono::steady_clock::now();
        run_frames(engine, 1);
        draw(engine);
    }
    std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::vector<uint8_t> row(4 * 1280);
    uint64_t checksum = 0;
    for (int y = 0; y < 720; y++) {
        glReadPixels(0, 719 - y, 1280, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        for (size_t i = 0; i < row.size(); i++)
            checksum += row[i] * ((y * row.size() + i) % 251);
    }
    rw_render_release(engine.get());
    return {static_cast<double>(checksum), time.count() / (sprite_frames - warm_up_frames)};
}

Heat run_love(const Folder &folder) {
    std::string command =
        "cd '" + folder.path.string() +
        "' && HOME=$PWD SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null '" LOVE
        "' . " +
        std::to_string(sprite_frames) + " " + std::to_string(warm_up_frames) + " 2>&1";
    FILE *pipe = popen(command.c_str(), "r"); // NOLINT(cert-env33-c): the words are all our own
    require(pipe != nullptr, "starting LÖVE");
    std::string output;
    for (int byte; (byte = std::fgetc(pipe)) != EOF;)
        output += static_cast<char>(byte);
    pclose(pipe);
    size_t place = output.find("result ");
    require(place != std::string::npos, output.c_str());
    Heat heat = {};
    std::istringstream(output.substr(place + sizeof "result")) >> heat.checksum >> heat.frame_time;
    return heat;
}

} // namespace

void measure_scene() {
    std::vector contestants{playing(shape_count, false), bare_frame()};
    print_figures("scene from C", race(contestants, 61), 0.25);
    print_figures("scene from Lua", race({playing(shape_count, true)}, 41), 0);
    print_amount("scene", contestants[0].result()[0], "instances, shadows included", INFINITY);
}

void measure_still() {
    const StillField whole(true);
    const StillField alone(false);
    print_amount("still", whole.seen, "shapes in view", INFINITY);
    for (bool moves_camera : {false, true}) {
        auto contestant = [=](const StillField &field) {
            return Contestant{.name = "Rowan, alone", .run = [&field, moves_camera](int) {
                                  field.step(moves_camera);
                                  prepare(field.engine);
                              }};
        };
        print_figures(moves_camera ? "still, camera moving" : "still",
                      race({contestant(whole), contestant(alone)}, 101),
                      moves_camera ? 0 : 1.0 / 3);
    }
    const Context context;
    skip_draw_calls();
    for (bool moves_camera : {false, true})
        print_figures(moves_camera ? "still, camera moving, in kB" : "still, in kB uploaded",
                      {{"Rowan", whole.uploaded_kilobytes(moves_camera)},
                       {"Rowan, alone", alone.uploaded_kilobytes(moves_camera)}},
                      moves_camera ? 0 : 1.0 / 3);
}

void measure_sprites() {
    const Folder folder;
    const Context context;
    write_sprite_game(folder);
    Heat rowan = run_rowan(folder);
    std::vector<Figure> figures = {{"Rowan", rowan.frame_time}};
    if (HAS_LOVE) {
        Heat love = run_love(folder);
        require(love.checksum == rowan.checksum, "drawing the same picture as LÖVE");
        figures.push_back({"LOVE", love.frame_time});
    }
    print_figures("sprites", figures, 1.0);
}

std::vector<Growing> growing_drawing() {
    return {{"scene from C", shape_count, [](uint32_t count) { return playing(count, false); }}};
}
