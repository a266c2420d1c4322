/* Opens one large scene, written in each of the two formats. */
#include "rowan_tree.hpp"
#include "workloads.hpp"

#if HAS_TOML
#include <toml++/toml.h>
#endif

#include <cstddef>
#include <cstdio>
#include <memory>

namespace {

constexpr uint32_t usual_count = 100000;

struct Health {
    double current;
    int32_t team;
};

struct Mover {
    rw_vec3 velocity;
    double drag;
};

constexpr const char *teams[] = {"red", "blue", nullptr};

std::string number(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%.3f", value);
    return text;
}

std::string numbers(rw_vec3 vector) {
    return number(vector.x) + ", " + number(vector.y) + ", " + number(vector.z);
}

/* One node's values as text, which both formats spell alike. */
struct Record {
    Record(uint32_t index, uint32_t above, const rw_transform &local, Random &random)
        : id(std::to_string(index + 1)), name("\"Node " + id + "\""),
          parent(above == no_parent ? "" : std::to_string(above + 1)),
          position(numbers(random.vector(-100, 100))),
          rotation(numbers({local.rotation.x, local.rotation.y, local.rotation.z}) + ", " +
                   number(local.rotation.w)),
          scale(numbers({local.scale.x, local.scale.y, local.scale.z})),
          current(number(random.between(1, 100))), team(teams[random.below(2)]),
          velocity(numbers(random.vector(-5, 5))), drag(number(random.between(0, 1))) {
    }

    std::string as_toml() const {
        std::string text = "\n[[nodes]]\nid = " + id + "\nname = " + name + "\n";
        if (!parent.empty())
            text += "parent = " + parent + "\n";
        text += "position = [" + position + "]\nrotation = [" + rotation + "]\n";
        text += "scale = [" + scale + "]\n";
        text += "health = { current = " + current + ", team = \"" + team + "\" }\n";
        return text + "mover = { velocity = [" + velocity + "], drag = " + drag + " }\n";
    }

    std::string as_ron() const {
        std::string text = "        Node(id: " + id + ", name: " + name + ", parent: ";
        text += parent.empty() ? "None,\n" : "Some(" + parent + "),\n";
        text += "            transform: (pos: (" + position + "), rot: (" + rotation;
        text += "), scale: (" + scale + ")),\n";
        text += "            components: [Health(current: " + current + ", team: " + team;
        return text + "), Mover(velocity: (" + velocity + "), drag: " + drag + ")]),\n";
    }

    std::string id, name, parent, position, rotation, scale, current, team, velocity, drag;
};

void write_scenes(const Folder &folder, uint32_t node_count) {
    Parents parents = bushy_tree(node_count);
    Poses poses;
    Random random(4);
    std::string toml = "name = \"Large\"\n";
    std::string ron = "Scene(\n    name: \"Large\",\n    nodes: [\n";
    for (uint32_t i = 0; i < node_count; i++) {
        Record record(i, parents[i], poses[i], random);
        toml += record.as_toml();
        ron += record.as_ron();
    }
    folder.write("large.toml", toml);
    folder.write("large.ron", ron + "    ],\n)\n");
}

rw_property property(const char *name, rw_type type, size_t offset) {
    rw_property made = {};
    made.name = name;
    made.type = type;
    made.offset = offset;
    made.options = type == RW_TYPE_ENUM ? teams : nullptr;
    return made;
}

rw_component register_component(rw_world *world, const char *key, size_t size,
                                const std::vector<rw_property> &properties) {
    rw_component_def def = {};
    def.key = key;
    def.size = size;
    def.properties = properties.data();
    def.property_count = properties.size();
    rw_component component = 0;
    require(rw_component_register(world, &def, &component) == RW_OK, "registering a component");
    return component;
}

struct OpenScene {
    OpenScene(const Folder &folder, const char *file) {
        require(rw_library_create(tree.world, folder.path.c_str(), &library) == RW_OK &&
                    rw_library_load(library, file, tree.root) == RW_OK,
                "loading the scene");
    }

    ~OpenScene() {
        rw_library_destroy(library);
    }

    /* The number of nodes, and the sums of one value from the transform and from each component. */
    std::vector<double> summary() const {
        std::vector<double> sums(4);
        rw_node node = rw_node_first_child(tree.world, tree.root);
        for (; !rw_node_is_null(node); node = rw_node_next_within(tree.world, node, tree.root)) {
            const auto *life = static_cast<const Health *>(rw_node_get(tree.world, node, health));
            const auto *motion = static_cast<const Mover *>(rw_node_get(tree.world, node, mover));
            sums[0]++;
            sums[1] += rw_node_transform(tree.world, node).position.x;
            sums[2] += life ? life->current : 0;
            sums[3] += motion ? motion->velocity.z : 0;
        }
        return sums;
    }

    RowanTree tree;
    rw_component health =
        register_component(tree.world, "health", sizeof(Health),
                           {property("current", RW_TYPE_FLOAT, offsetof(Health, current)),
                            property("team", RW_TYPE_ENUM, offsetof(Health, team))});
    rw_component mover =
        register_component(tree.world, "mover", sizeof(Mover),
                           {property("velocity", RW_TYPE_VEC3, offsetof(Mover, velocity)),
                            property("drag", RW_TYPE_FLOAT, offsetof(Mover, drag))});
    rw_library *library = nullptr;
};

Contestant rowan_loading(const char *name, const Folder &folder, const char *file) {
    auto scene = std::make_shared<std::unique_ptr<OpenScene>>();
    return {.name = name,
            .run = [=, &folder](int) { *scene = std::make_unique<OpenScene>(folder, file); },
            .prepare = [scene](int) { scene->reset(); },
            .result = [scene] { return (*scene)->summary(); }};
}

Contestant loading_at_size(const char *file, uint32_t count) {
    auto folder = std::make_shared<Folder>();
    write_scenes(*folder, count);
    Contestant contestant = rowan_loading("Rowan", *folder, file);
    contestant.run = [folder, run = contestant.run](int round) { run(round); };
    return contestant;
}

#if HAS_TOML

std::vector<double> summary(const toml::table &document) {
    std::vector<double> sums(4);
    for (const toml::node &node : *document["nodes"].as_array()) {
        const toml::table &table = *node.as_table();
        sums[0]++;
        sums[1] += table["position"][0].value_or(0.0);
        sums[2] += table["health"]["current"].value_or(0.0);
        sums[3] += table["mover"]["velocity"][2].value_or(0.0);
    }
    return sums;
}

Contestant toml_parsing(const Folder &folder) {
    auto document = std::make_shared<toml::table>();
    std::string path = folder.path / "large.toml";
    return {.name = "toml++",
            .run = [=](int) { *document = toml::parse_file(path); },
            .prepare = [document](int) { document->clear(); },
            .result = [document] { return summary(*document); }};
}

#endif

} // namespace

void measure_load() {
    Folder folder;
    write_scenes(folder, usual_count);
    std::vector contestants{rowan_loading("Rowan RON", folder, "large.ron"),
                            rowan_loading("Rowan TOML", folder, "large.toml")};
#if HAS_TOML
    contestants.push_back(toml_parsing(folder));
#endif
    std::vector<Figure> figures = race(contestants, 5);
    print_figures("load TOML", {figures.begin() + 1, figures.end()}, 5);
    print_figures("load RON", {figures[0], figures[1]}, 1);
}

std::vector<Growing> growing_load() {
    return {{"load TOML", usual_count,
             [](uint32_t count) { return loading_at_size("large.toml", count); }, true},
            {"load RON", usual_count,
             [](uint32_t count) { return loading_at_size("large.ron", count); }, true}};
}
