/* Edits and the editor's panels in a large scene, against the same in a small one. */
#include "game.hpp"
#include "workloads.hpp"

extern "C" {
#include "authoring/commands/commands.h"
#include "editor/editor.h"
}

#include <memory>

namespace {

constexpr int edits_in_a_round = 100;
constexpr int frames_in_a_round = 600;

std::string scene_text(const Parents &parents) {
    std::string text;
    for (size_t i = 0; i < parents.size(); i++) {
        std::string number = std::to_string(i);
        text += "[[nodes]]\nid = \"n" + number + "\"\n";
        text += "name = \"Node " + number + "\"\n";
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
        options.engine = engine_options();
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

    void rename_and_save(int round) {
        require(rw_edit_rename(session, find(count / 2), std::to_string(round).c_str()) == RW_OK &&
                    rw_session_save(session) == RW_OK,
                "saving");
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

Contestant saving(uint32_t count) {
    auto desk = std::make_shared<Desk>(wide_tree(count));
    return {.name = "Rowan", .run = [desk](int round) { desk->rename_and_save(round); }};
}

/* Every hundredth match of `old_text`, from the one numbered `first`, is replaced. */
std::string vary(const std::string &text, const std::string &old_text, const char *new_text,
                 size_t first) {
    std::string varied;
    size_t done = 0;
    for (size_t at, number = 0; (at = text.find(old_text, done)) != std::string::npos; number++) {
        varied.append(text, done, at - done).append(number % 100 == first ? new_text : old_text);
        done = at + old_text.size();
    }
    return varied.append(text, done);
}

/* Each side changes one node in a hundred, and theirs adds as many. */
Contestant merging(uint32_t count) {
    auto folder = std::make_shared<Folder>();
    std::string base = scene_text(wide_tree(count));
    std::string ours = vary(base, "[1, 2, 3]", "[4, 5, 6]", 1);
    std::string theirs = vary(base, "\"ball\"", "\"plane\"\n\n[[nodes]]\nname = \"New\"", 2);
    folder->write("base", base);
    folder->write("theirs", theirs);
    auto run = [folder, size = theirs.size()](int) {
        std::string command =
            "cd '" + folder->path.string() + "' && '" ROWAN "' merge base ours theirs";
        /* NOLINTNEXTLINE(cert-env33-c): the words are all our own */
        require(std::system(command.c_str()) == 0 && file_size(folder->path / "ours") == size,
                "merging");
    };
    return {.name = "Rowan", .run = run, .prepare = [folder, ours](int) {
                folder->write("ours", ours);
            }};
}

/* A process has one editor, so each contestant opens its own for its turn. */
using Editor = std::shared_ptr<rw_editor *>;

void open_editor(const Editor &editor, const Folder &folder) {
    rw_editor_options options = {};
    options.engine = engine_options();
    options.has_no_window = true;
    rw_editor_close(*editor);
    require(rw_editor_open((folder.path / "main.toml").c_str(), &options, editor.get()) == RW_OK,
            "the editor opens");
    for (int frame = 0; frame < 5; frame++)
        rw_editor_frame(*editor);
}

/* Twice a second another node is selected and scrolled to. A drag moves it in every frame. */
Contestant showing(const char *name, const Editor &editor, const Parents &parents, bool drags) {
    auto folder = std::make_shared<Folder>();
    folder->write("main.toml", scene_text(parents));
    auto run = [editor, count = parents.size(), drags](int) {
        rw_session *session = rw_editor_session(*editor);
        Random random{1};
        rw_node node = {};
        for (int frame = 0; frame < frames_in_a_round; frame++) {
            if (frame % 30 == 0) {
                node =
                    rw_session_find(session, ("#n" + std::to_string(random.below(count))).c_str());
                rw_editor_select(*editor, node);
            }
            rw_transform local = rw_identity_transform();
            local.position.x = frame;
            require(!drags || rw_edit_set_transform(session, node, &local) == RW_OK,
                    "the node moves");
            rw_editor_frame(*editor);
        }
    };
    return {.name = name, .run = run, .prepare = [editor, folder](int) {
                open_editor(editor, *folder);
            }};
}

} // namespace

void measure_panels() {
    Editor editor = std::make_shared<rw_editor *>();
    for (bool drags : {false, true})
        print_figures(drags ? "panels, dragging" : "panels",
                      race({showing("Rowan 100k", editor, rigs(100000), drags),
                            showing("Rowan 1k", editor, rigs(1000), drags)},
                           5),
                      0.5);
    rw_editor_close(*editor);
}

void measure_edit() {
    const std::pair<const char *, Parents (*)(uint32_t)> shapes[] = {
        {"edit wide", wide_tree}, {"edit bushy", bushy_tree}, {"edit rigs", rigs}};
    for (const auto &[label, make] : shapes)
        print_figures(
            label, race({editing("Rowan 100k", make(100000)), editing("Rowan 1k", make(1000))}, 15),
            1.0 / 3);
}

std::vector<Growing> growing_edits() {
    return {{"edit", 100000, [](uint32_t count) { return editing("", wide_tree(count)); }},
            {"save", 100000, saving},
            {"merge", 100000, merging, true}};
}
