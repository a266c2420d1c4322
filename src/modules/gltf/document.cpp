#include "modules/gltf/document.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <cstdio>
#include <memory>

struct rw_gltf_document {
    tinygltf::Model model;
    tinygltf::Material default_material;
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
    if (!failure && bytes.count == 0)
        failure = "it is empty";
    if (failure)
        *error = failure;
    else
        contents->assign(bytes.items, bytes.items + bytes.count);
    return !failure;
}

/* Only a data URI's bytes are kept. Those of a view have not been checked to lie in its buffer. */
bool keep_image(tinygltf::Image *image, int, std::string *, std::string *, int, int,
                const unsigned char *bytes, int size, void *) {
    if (image->bufferView == RW_GLTF_ABSENT && image->uri.empty())
        image->image.assign(bytes, bytes + size);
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
    parser.SetImageLoader(keep_image, nullptr);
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

const tinygltf::Value *find_member(const tinygltf::ExtensionMap &extensions, const char *extension,
                                   const char *key) {
    auto found = extensions.find(extension);
    return found != extensions.end() && found->second.Has(key) ? &found->second.Get(key) : nullptr;
}

/* These two leave what is not given as it was. */

void take_number(const tinygltf::Value *value, double &number) {
    if (value && value->IsNumber())
        number = value->GetNumberAsDouble();
}

void take_pair(const tinygltf::Value *value, double pair[2]) {
    for (int i = 0; value && value->ArrayLen() == 2 && i < 2; i++)
        take_number(&value->Get(i), pair[i]);
}

int index_in(const tinygltf::Value *value, int otherwise) {
    return value && value->IsInt() ? value->GetNumberAsInt() : otherwise;
}

int instance_attribute(const tinygltf::Node &node, const char *name) {
    const auto *all = find_member(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
    return index_in(all && all->Has(name) ? &all->Get(name) : nullptr, RW_GLTF_ABSENT);
}

template <typename Info> rw_gltf_map map_of(const Info &info) {
    constexpr char transform[] = "KHR_texture_transform";
    rw_gltf_map map{info.index, 0, {0, 0}, {1, 1}, 0};
    double uv_set = info.texCoord;
    take_pair(find_member(info.extensions, transform, "offset"), map.offset);
    take_pair(find_member(info.extensions, transform, "scale"), map.scale);
    take_number(find_member(info.extensions, transform, "rotation"), map.rotation);
    take_number(find_member(info.extensions, transform, "texCoord"), uv_set);
    map.uv_set = static_cast<int>(std::clamp(uv_set, 0.0, 1e6));
    return map;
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
    return {model.buffers.size(),   model.bufferViews.size(),   model.accessors.size(),
            model.meshes.size(),    model.nodes.size(),         model.scenes.size(),
            model.materials.size(), model.textures.size(),      model.samplers.size(),
            model.images.size(),    model.skins.size(),         model.animations.size(),
            model.defaultScene,     model.asset.version.c_str()};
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
    return {mesh.name.c_str(), mesh.primitives.size(), list_of<rw_gltf_numbers>(mesh.weights)};
}

rw_gltf_primitive rw_gltf_primitive_at(const rw_gltf_document *document, size_t mesh,
                                       size_t index) {
    const tinygltf::Primitive &primitive = document->model.meshes[mesh].primitives[index];
    auto moved = primitive.attributes.find(RW_GLTF_INDICES);
    int indices = moved == primitive.attributes.end() ? primitive.indices : moved->second;
    return {&primitive, primitive.mode, indices, primitive.material, primitive.targets.size()};
}

int rw_gltf_attribute(rw_gltf_primitive primitive, int target, const char *name) {
    const auto &given = *static_cast<const tinygltf::Primitive *>(primitive.attributes);
    const auto &attributes =
        target == RW_GLTF_ABSENT ? given.attributes : given.targets[static_cast<size_t>(target)];
    auto found = attributes.find(name);
    return found == attributes.end() ? RW_GLTF_ABSENT : found->second;
}

rw_gltf_node rw_gltf_node_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Node &node = document->model.nodes[index];
    return {node.name.c_str(),
            node.mesh,
            node.skin,
            list_of<rw_gltf_indices>(node.children),
            list_of<rw_gltf_numbers>(node.matrix),
            list_of<rw_gltf_numbers>(node.translation),
            list_of<rw_gltf_numbers>(node.rotation),
            list_of<rw_gltf_numbers>(node.scale),
            list_of<rw_gltf_numbers>(node.weights),
            {instance_attribute(node, "TRANSLATION"), instance_attribute(node, "ROTATION"),
             instance_attribute(node, "SCALE")}};
}

rw_gltf_indices rw_gltf_scene_at(const rw_gltf_document *document, size_t index) {
    return list_of<rw_gltf_indices>(document->model.scenes[index].nodes);
}

rw_gltf_material rw_gltf_material_at(const rw_gltf_document *document, size_t index) {
    const auto &materials = document->model.materials;
    const auto &given = index < materials.size() ? materials[index] : document->default_material;
    const auto &surface = given.pbrMetallicRoughness;
    rw_gltf_material material{list_of<rw_gltf_numbers>(surface.baseColorFactor),
                              list_of<rw_gltf_numbers>(given.emissiveFactor),
                              1,
                              surface.metallicFactor,
                              surface.roughnessFactor,
                              given.normalTexture.scale,
                              given.occlusionTexture.strength,
                              given.alphaCutoff,
                              given.alphaMode.c_str(),
                              given.doubleSided,
                              given.extensions.count("KHR_materials_unlit") > 0,
                              {map_of(surface.baseColorTexture),
                               map_of(surface.metallicRoughnessTexture),
                               map_of(given.normalTexture), map_of(given.occlusionTexture),
                               map_of(given.emissiveTexture)}};
    take_number(
        find_member(given.extensions, "KHR_materials_emissive_strength", "emissiveStrength"),
        material.emissive_strength);
    return material;
}

rw_gltf_texture rw_gltf_texture_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Texture &texture = document->model.textures[index];
    return {index_in(find_member(texture.extensions, "EXT_texture_webp", "source"), texture.source),
            texture.sampler};
}

rw_gltf_sampler rw_gltf_sampler_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Sampler &sampler = document->model.samplers[index];
    return {sampler.magFilter, sampler.minFilter, sampler.wrapS, sampler.wrapT};
}

rw_gltf_image rw_gltf_image_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Image &image = document->model.images[index];
    return {image.uri.c_str(), image.bufferView, list_of<rw_gltf_bytes>(image.image)};
}

rw_gltf_skin rw_gltf_skin_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Skin &skin = document->model.skins[index];
    return {list_of<rw_gltf_indices>(skin.joints), skin.inverseBindMatrices};
}

rw_gltf_animation rw_gltf_animation_at(const rw_gltf_document *document, size_t index) {
    const tinygltf::Animation &animation = document->model.animations[index];
    return {animation.name.c_str(), animation.channels.size()};
}

rw_gltf_channel rw_gltf_channel_at(const rw_gltf_document *document, size_t animation,
                                   size_t index) {
    const tinygltf::Animation &owner = document->model.animations[animation];
    const tinygltf::AnimationChannel &given = owner.channels[index];
    rw_gltf_channel channel{given.target_node, given.target_path.c_str(), nullptr, 0, 0};
    if (static_cast<size_t>(given.sampler) < owner.samplers.size()) {
        const auto &sampler = owner.samplers[static_cast<size_t>(given.sampler)];
        channel.interpolation = sampler.interpolation.c_str();
        channel.times = sampler.input;
        channel.values = sampler.output;
    }
    return channel;
}
