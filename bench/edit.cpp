/* One edit in a large scene, against the same in a small one. */
#include "inputs.hpp"
#include "race.hpp"
#include "workloads.hpp"

#include "rowan/rowan.h"

extern "C" {
#include "edit/commands.h"
}

#include <memory>

namespace {

constexpr int edits_in_a_round = 100;

std::string scene_text(const Parents &parents) {
    std::string text;
    for (size_t i = 0; i < parents.size(); i++) {
        std::string number = std::to_string(i);
        text += "[[nodes]]\nid = \"n" + number + "\"\nname = \"Node " + number + "\"\n";
        if (parents[i] != no_parent)
            text += "parent = \"n" + std::to_string(parents[i]) + "\"\n";
        text += "position = [1, 2, 3]\nshape = \"ball\"\n\n";
    }
    return text;
}

class Desk {
  public:
    explicit Desk(const Parents &parents) : count(parents.size()) {
        folder.write("main.toml", scene_text(parents));
        rw_session_options options = {};
        options.engine = rw_default_engine_options();
        require(rw_session_open((folder.path / "main.toml").c_str(), &options, &session) == RW_OK,
                "the scene opens");
        world = rw_engine_world(rw_session_engine(session));
    }

    Desk(const Desk &) = delete;

    ~Desk() {
        rw_session_close(session);
    }

    /* A leaf from anywhere in the file goes under the first node, or else the second. */
    void edit_one() {
        rw_node node = find(count / 2 + random.below(count / 2));
        while (!rw_node_is_null(rw_node_first_child(world, node)))
            node = rw_node_first_child(world, node);
        rw_node parent = find(rw_node_equal(rw_node_parent(world, node), find(0)) ? 1 : 0);
        bool fine = rw_edit_rename(session, node, "Renamed") == RW_OK &&
                    rw_edit_move(session, node, parent, {}) == RW_OK &&
                    rw_edit_delete(session, {&node, 1}) == RW_OK;
        for (int step = 0; step < 3; step++)
            fine = fine && rw_session_undo(session) == RW_OK;
        require(fine && rw_world_node_count(world) == count, "each edit is made and undone");
    }

  private:
    rw_node find(uint32_t index) {
        return rw_session_find(session, ("#n" + std::to_string(index)).c_str());
    }

    uint32_t count;
    Folder folder;
    Random random{1};
    rw_session *session = nullptr;
    rw_world *world = nullptr;
};

Contestant editing(const char *name, const Parents &parents) {
    auto desk = std::make_shared<Desk>(parents);
    return {.name = name, .run = [desk](int) {
                for (int i = 0; i < edits_in_a_round; i++)
                    desk->edit_one();
            }};
}

} // namespace

void measure_edit() {
    const std::pair<const char *, Parents (*)(uint32_t)> shapes[] = {
        {"edit wide", wide_tree}, {"edit bushy", bushy_tree}, {"edit rigs", rigs}};
    for (const auto &[label, make] : shapes)
        print_figures(
            label, race({editing("Rowan 100k", make(100000)), editing("Rowan 1k", make(1000))}, 15),
            1.0 / 3);
}
