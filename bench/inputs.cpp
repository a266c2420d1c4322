#include "inputs.hpp"

#include "race.hpp"

#include <cstdlib>
#include <fstream>

Parents wide_tree(uint32_t count) {
    Parents parents(count, 0);
    parents[0] = no_parent;
    return parents;
}

Parents bushy_tree(uint32_t count) {
    Random random(1);
    Parents parents(count, no_parent);
    for (uint32_t i = 1; i < count; i++)
        parents[i] = random.below(i);
    return parents;
}

/* A rig is a root and seven limbs of seven bones. */
Parents rigs(uint32_t count) {
    Parents parents(count, no_parent);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bone = i % rig_size;
        if (bone > 0)
            parents[i] = bone % 7 == 1 ? i - bone : i - 1;
    }
    return parents;
}

Poses::Poses() {
    Random random(2);
    for (rw_transform &pose : poses) {
        pose.position = random.vector(-2, 2);
        pose.rotation = rw_quat_from_euler(random.vector(-3, 3));
        rw_vec3 scale = random.vector(0.9, 1.1);
        pose.scale = {static_cast<float>(scale.x), static_cast<float>(scale.y),
                      static_cast<float>(scale.z)};
    }
}

Folder::Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "rowan-bench-XXXXXX";
    require(mkdtemp(pattern.data()) != nullptr, "making a temporary folder");
    path = pattern;
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

void Folder::write(const std::string &name, const std::string &text) const {
    std::ofstream file(path / name, std::ios::binary);
    file << text << std::flush;
    require(file.good(), "writing a temporary file");
}
