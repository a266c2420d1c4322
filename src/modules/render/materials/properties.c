#include "modules/render/materials/properties.h"

#include "rowan/extend/memory.h"
#include "rowan/extend/schema.h"

#include <string.h>

const rw_material rw_default_material = {.uv_scale = {1, 1},
                                         .emissive.a = 1,
                                         .outline_color.a = 1,
                                         .color = {1, 1, 1, 1},
                                         .emissive_strength = 1,
                                         .roughness = 0.55};

static const rw_property properties[] = {
    {RW_OPTIONAL_FIELD(rw_material, texture, RW_TYPE_ASSET), .flags = RW_PROPERTY_SHORTHAND,
     .doc = "An image that multiplies the colour."},
    {RW_OPTIONAL_FIELD(rw_material, uv_scale, RW_TYPE_VEC2),
     .doc = "How many times the textures repeat."},
    {RW_OPTIONAL_FIELD(rw_material, uv_offset, RW_TYPE_VEC2),
     .doc =
         "Added to texture coordinates, which run right and down, after the scale and the turn."},
    {RW_OPTIONAL_FIELD(rw_material, uv_rotation, RW_TYPE_FLOAT),
     .doc = "Turns texture coordinates anticlockwise about [0, 0], in radians."},
    {RW_OPTIONAL_FIELD(rw_material, unlit, RW_TYPE_BOOL),
     .doc = "Shows its colours whatever the light."},
    {RW_OPTIONAL_FIELD(rw_material, emissive, RW_TYPE_COLOR),
     .doc = "A glow that is added. It lights nothing else."},
    {RW_OPTIONAL_FIELD(rw_material, shader_vs, RW_TYPE_ASSET),
     .doc = "A GLSL file that moves vertices."},
    {RW_OPTIONAL_FIELD(rw_material, shader_fs, RW_TYPE_ASSET),
     .doc = "A GLSL file that colours pixels."},
    {RW_OPTIONAL_FIELD(rw_material, outline_size, RW_TYPE_FLOAT),
     .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .max = 1e6,
     .doc = "The width of a line around it, in metres."},
    {RW_OPTIONAL_FIELD(rw_material, outline_color, RW_TYPE_COLOR),
     .doc = "The colour of that line."},
    {RW_FIELD(rw_material, color, RW_TYPE_COLOR),
     .doc = "Multiplies the colour, as the node's does."},
    {RW_OPTIONAL_FIELD(rw_material, emissive_strength, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN,
     .doc = "Multiplies `emissive`."},
    {RW_OPTIONAL_FIELD(rw_material, metallic, RW_TYPE_FLOAT),
     .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .max = 1,
     .doc = "1 for bare metal, and 0 for all else."},
    {RW_OPTIONAL_FIELD(rw_material, roughness, RW_TYPE_FLOAT),
     .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .max = 1, .doc = "From 0, polished, to 1, matt."},
    {RW_OPTIONAL_FIELD(rw_material, normal_texture, RW_TYPE_ASSET),
     .doc = "A normal map whose green points up the image."},
    {RW_OPTIONAL_FIELD(rw_material, filter, RW_TYPE_ENUM),
     .options = (const char *const[]){"linear|smooth", "nearest|point", NULL},
     .doc = "Nearest keeps the texels of pixel art square."},
    {RW_OPTIONAL_FIELD(rw_material, transparency, RW_TYPE_ENUM),
     .options = (const char *const[]){"auto", "opaque", "mask", "blend", NULL},
     .doc = "What alpha does: nothing, cut holes below a half, or blend. Auto goes by the alpha of "
            "`texture` and `color`."},
    {RW_OPTIONAL_FIELD(rw_material, double_sided, RW_TYPE_BOOL),
     .doc = "Shows the backs of triangles too."},
    {RW_OPTIONAL_FIELD(rw_material, shader_params, RW_TYPE_VEC4),
     .doc = "What shaders read as `params`."},
    {RW_FIELD(rw_material, file, RW_TYPE_ASSET), .doc = "A material file to start from."},
};

void rw_material_inherit(rw_material *material, const rw_material *from) {
    for (size_t i = 0; i < RW_COUNT(properties); i++) {
        const rw_property *property = &properties[i];
        if (rw_property_is_given(property, material) || !rw_property_is_given(property, from))
            continue;
        memcpy((char *)material + property->offset, (const char *)from + property->offset,
               rw_property_size(property));
        rw_property_mark(property, material, true);
    }
}

rw_component_def rw_material_def(void) {
    return (rw_component_def){
        .key = "material",
        .doc = "Changes how the node's shape, model or terrain looks. What it does not give comes "
               "from its file, or else from the model.",
        RW_STRUCT(rw_material, properties),
        .defaults = &rw_default_material,
    };
}
