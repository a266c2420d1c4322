#include "authoring/desk.h"
#include "core/scene/library.h"
#include "engine/scenes.h"
#include "rowan/extend/engine.h"

Test(asset_origins, a_session_knows_the_line_that_names_each_file) {
    workshop shop;
    workshop_start(&shop);
    workshop_write("scenes/a.toml", "[[nodes]]\nname = 'A'\nsprite = 'a.png'\n\n"
                                    "[[nodes]]\nname = 'B'\nsprite = 'b.png'\n");
    rw_session *session = desk_open(&shop, "scenes/a.toml");
    cr_assert_eq(rw_edit_run(session, "set B sprite.texture 'c.png'"), RW_OK);
    cr_assert_eq(rw_edit_run(session, "set-project layers ['Air']"), RW_OK);
    cr_assert_eq(rw_edit_run(session, "undo"), RW_OK);
    const rw_library *library = rw_engine_library(rw_session_engine(session));
    cr_expect_eq(rw_library_asset_origin(library, "a.png").line, 3);
    cr_expect_eq(rw_library_asset_origin(library, "c.png").line, 7);
    rw_session_close(session);
    workshop_end(&shop);
}
