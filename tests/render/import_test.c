/* Floptle's materials, particles and attachments. */
#include "render/studio.h"

#include "modules/particles/effect.h"
#include "modules/render/materials/materials.h"

#include <stdio.h>
#include <string.h>

#ifndef _WIN32
#include <glob.h>
#endif

#define CORPUS SOURCE_FOLDER "/../shared/corpus"

Test(floptle_looks, they_become_native_components) {
    stage game;
    stage_open(&game);
    stage_write(&game, "scenes/other.ron",
                "[(name: \"Hero\", matter: Mesh(asset_path: \"game/hero.glb\"), material: "
                "Some((color: (1.0, 0.5, 0.0),"
                "alpha: 0.25, texture: Some(\"game/skin.png\"), emissive: (0.0, 1.0, 0.0), "
                "emissive_strength: 2.0,"
                "shininess: 30.0, specular_strength: 0.5, rim: (1.0, 1.0, 1.0), rim_strength: 0.0, "
                "unlit: true,"
                "tiling: Some(Uv(count: (2.0, 3.0), offset: (0.5, 0.0), rotation: 0.0))))),"
                "(name: \"Sword\", matter: Empty, parent: Some(0), particles: Some((asset: "
                "\"vfx/Hit\", play_on_start: false)),"
                "attachment: Some((bone: \"hand.R\", offset: (translation: (1.0, 2.0, 3.0), "
                "rotation: (0.0, 0.0, 2.0, 2.0)))))]");
    cr_assert_eq(stage_run(&game, "tree scenes/other.ron --json"), 0);
    char *dump = game.output.bytes;
    char *end = dump;
    for (const char *at = dump; *at; at++) {
        *end = *at == '"' ? '\'' : *at;
        end += *at != ' ' && *at != '\n';
    }
    *end = '\0';
    static const char *const wanted[] = {
        "'color':{'rgba':[1,0.5,0,0.25]}",
        "'material':{'texture':'skin.png','uv_scale':[2,3],'uv_offset':[0.5,0],'uv_rotation':0",
        "'unlit':true,'emissive':[0,1,0,1]",
        "'emissive_strength':2,'metallic':0,'roughness':0.5,",
        "'bone_attachment':{'bone':'hand.R','offset':[1,2,3],'rotation_degrees':[0,0,90",
        "'particle_emitter':{'effect':'vfx/Hit.vfx.ron','playing':false,'auto_play':false}",
    };
    for (size_t i = 0; i < RW_COUNT(wanted); i++)
        cr_expect_not_null(strstr(dump, wanted[i]), "no %s in %s", wanted[i], dump);
    cr_expect_null(strstr(dump, "warning"), "%s", dump);
    stage_close(&game);
}

/* The corpus lacks most of their textures, so only other errors count. */
#ifndef _WIN32
static void expect_no_own_fault(void *user, const rw_diagnostic *diagnostic) {
    bool is_expected = strstr(diagnostic->message, "no such file") ||
                       strstr(diagnostic->message, "older form") ||
                       strstr(diagnostic->message, "billboards are unlit") ||
                       strstr(diagnostic->message, "project setting");
    cr_expect(is_expected, "%s:%u: %s", diagnostic->file, diagnostic->line, diagnostic->message);
    (void)user;
}

Test(floptle_looks, every_effect_and_material_of_the_corpus_is_understood) {
    glob_t found;
    if (glob(CORPUS "/floptle/*/{vfx,materials}/*.ron", GLOB_BRACE, NULL, &found) != 0)
        cr_skip("there is no corpus at %s", CORPUS);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = strchr(found.gl_pathv[i] + strlen(CORPUS "/floptle/"), '/');
        *path++ = '\0';
        rw_engine_options options = rw_default_engine_options();
        options.world.reporter = (rw_reporter){expect_no_own_fault, NULL};
        rw_engine *engine;
        cr_assert_eq(rw_engine_create(found.gl_pathv[i], &options, &engine), RW_OK);
        if (*path == 'v')
            cr_expect_not_null(rw_effect_get(engine, path), "%s", path);
        else
            cr_expect_neq(rw_material_file_get(engine, path), rw_material_of_failure(), "%s", path);
        rw_engine_destroy(engine);
    }
    globfree(&found);
}
#endif
