#include "plugins/gltf/document.h"

#include <tiny_gltf.h>

#include <cstdio>
#include <memory>

struct rw_gltf_document {
    tinygltf::Model model;
};

namespace {

/* tinygltf puts this before each name. Every file is said to exist there, so that it never goes on
 * to look in the working folder. */
constexpr char base_folder[] = "model/";

bool exists(const std::string &, void *) {
    return true;
}

std::string unexpanded(const std::string &path, void *) {
    return path;
}

bool read_file(std::vector<unsigned char> *contents, std::string *error, const std::string &path,
               void *user) {
    const auto *source = static_cast<const rw_gltf_source *>(user);
    rw_gltf_bytes bytes{};
    const char *failure = source->read(source->user, path.c_str() + sizeof base_folder - 1, &bytes);
    if (failure)
        *error = failure;
    else
        contents->assign(bytes.items, bytes.items + bytes.count);
    return !failure;
}

bool skip_image(tinygltf::Image *, int, std::string *, std::string *, int, int,
                const unsigned char *, int, void *) {
    return true;
}

bool parse(rw_gltf_source source, tinygltf::Model &model, std::string &error) {
    tinygltf::FsCallbacks files{};
    files.FileExists = exists;
    files.ExpandFilePath = unexpanded;
    files.ReadWholeFile = read_file;
    files.user_data = &source;
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(files);
    parser.SetImageLoader(skip_image, nullptr);
    std::string warnings;
    auto size = static_cast<unsigned>(source.bytes.count);
    if (source.is_binary)
        return parser.LoadBinaryFromMemory(&model, &error, &warnings, source.bytes.items, size,
                                           base_folder);
    const auto *text = reinterpret_cast<const char *>(source.bytes.items);
    return parser.LoadASCIIFromString(&model, &error, &warnings, text, size, base_folder);
}

void hide_base_folder(std::string &error) {
    size_t at = error.find(std::string(": ") + base_folder);
    if (at != std::string::npos)
        error.erase(at + 2, sizeof base_folder - 1);
}

template <typename List, typename Item> List list_of(const std::vector<Item> &items) {
    return {items.data(), items.size()};
}

} // namespace

rw_gltf_document *rw_gltf_parse(const rw_gltf_source *source, char *problem, size_t size) {
    try {
        auto document = std::make_unique<rw_gltf_document>();
        std::string error;
        if (parse(*source, document->model, error))
            return document.release();
        hide_base_folder(error);
        std::snprintf(problem, size, "%s", error.substr(0, error.find('\n')).c_str());
    } catch (const std::exception &exception) {
        std::snprintf(problem, size, "tinygltf gave up on it (%s)", exception.what());
    }
    return nullptr;
}

void rw_gltf_free(rw_gltf_document *document) {
    delete document;
}

rw_gltf_summary rw_gltf_summarize(const rw_gltf_document *document) {
    const tinygltf::Model &model = document->model;
    return {model.buffers.size(),
            model.bufferViews.size(),
            model.accessors.size(),
            model.meshes.size(),
            model.nodes.size(),
            model.scenes.size(),
            model.extensionsRequired.size(),
            model.defaultScene,
            model.asset.version.c_str()};
}

const char *rw_gltf_required_extension(const rw_gltf_document *document, size_t index) {
    return document->model.extensionsRequired[index].c_str();
}

rw_gltf_bytes rw_gltf_buffer_at(const rw_gltf_document *document, size_t index) {
    return list_of<rw_gltf_bytes>(document->model.buffers[index].data);
}

rw_gltf_view rw_gltf_view_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::BufferView &view = document->model.bufferViews[index];
    return {view.buffer, view.byteOffset, view.byteLength, view.byteStride};
}

rw_gltf_accessor rw_gltf_accessor_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Accessor &given = document->model.accessors[index];
    rw_gltf_accessor accessor{};
    accessor.items = {given.bufferView, given.byteOffset, given.count, given.componentType};
    accessor.width = tinygltf::GetNumComponentsInType(static_cast<uint32_t>(given.type));
    accessor.is_normalized = given.normalized;
    accessor.is_sparse = given.sparse.isSparse;
    if (!accessor.is_sparse)
        return accessor;
    const auto &indices = given.sparse.indices;
    const auto &values = given.sparse.values;
    auto count = static_cast<size_t>(given.sparse.count);
    accessor.sparse_indices = {indices.bufferView, static_cast<size_t>(indices.byteOffset), count,
                               indices.componentType};
    accessor.sparse_items = {values.bufferView, static_cast<size_t>(values.byteOffset), count,
                             given.componentType};
    return accessor;
}

rw_gltf_mesh rw_gltf_mesh_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Mesh &mesh = document->model.meshes[index];
    return {mesh.name.c_str(), mesh.primitives.size()};
}

rw_gltf_primitive rw_gltf_primitive_at(const rw_gltf_document *document, size_t mesh,
                                       size_t index) {
    const tinygltf::Primitive &primitive = document->model.meshes[mesh].primitives[index];
    auto positions = primitive.attributes.find("POSITION");
    bool has_positions = positions != primitive.attributes.end();
    return {primitive.mode, has_positions ? positions->second : RW_GLTF_ABSENT, primitive.indices};
}

rw_gltf_node rw_gltf_node_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Node &node = document->model.nodes[index];
    return {node.name.c_str(),
            node.mesh,
            list_of<rw_gltf_indices>(node.children),
            list_of<rw_gltf_numbers>(node.matrix),
            list_of<rw_gltf_numbers>(node.translation),
            list_of<rw_gltf_numbers>(node.rotation),
            list_of<rw_gltf_numbers>(node.scale)};
}

rw_gltf_indices rw_gltf_scene_at(const rw_gltf_document *document, size_t index) {
    return list_of<rw_gltf_indices>(document->model.scenes[index].nodes);
}
