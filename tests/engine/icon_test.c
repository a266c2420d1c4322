#include "engine/project/icon.h"
#include "lua/stage.h"

#include <criterion/criterion.h>
#include <stb_image_write.h>

Test(icon, it_is_fitted_into_a_square_and_clear_texels_lend_no_colour) {
    static const uint8_t red_and_clear[] = {255, 0, 0, 255, 0, 255, 0, 0};
    stage game;
    stage_open(&game);
    stage_write(&game, "project.toml", "icon = 'icon.png'");
    stage_write(&game, "main.lua", "");
    cr_assert(stbi_write_png("icon.png", 2, 1, 4, red_and_clear, 0));
    stage_play(&game, 0);
    uint8_t large[4][4][4];
    cr_assert(rw_project_icon(game.engine, 4, &large[0][0][0]));
    for (int i = 0; i < 16; i++) {
        bool is_red = (i / 4 == 1 || i / 4 == 2) && i % 4 < 2;
        cr_expect_arr_eq(large[i / 4][i % 4], is_red ? red_and_clear : (uint8_t[4]){0}, 4);
    }
    uint8_t small[4];
    cr_assert(rw_project_icon(game.engine, 1, small));
    cr_expect_arr_eq(small, ((uint8_t[]){255, 0, 0, 64}), 4);
    stage_close(&game);
}
