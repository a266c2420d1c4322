#include "window/desktop.h"

#include "modules/render/gl/renderer.h"
#include "platform/sdl/pace.h"
#include "rowan/extend/engine.h"

#include <SDL.h>
#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

static rw_mouse mouse_of(const desktop *desk) {
    return rw_input_mouse(desk->set.engine);
}

static void expect_no_display(void) {
    studio set;
    studio_open(&set, "");
    rw_window *window;
    char reason[RW_WINDOW_REASON_SIZE] = "";
    rw_window_options options = {TITLE, WIDTH, HEIGHT, false, NULL};
    cr_expect_eq(rw_window_open(rw_engine_allocator(set.engine), &options, &window, reason),
                 RW_NOT_FOUND);
    cr_expect_null(window);
    cr_expect_not_null(strstr(reason, "no display"), "%s", reason);
    studio_close(&set);
}

static picture read_window(void) {
    picture shot;
    for (int y = 0; y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, shot.rows[y]);
    return shot;
}

Test(window, says_when_there_is_no_display) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    expect_no_display();
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    expect_no_display();
    setenv("SDL_VIDEODRIVER", "dummy", true);
    expect_no_display();
}

Test(window, shows_what_a_screenshot_shows) {
    desktop desk;
    desktop_open(&desk,
                 "[lighting]; background = '#101820'" FROM_ABOVE NODE
                 "shape = {kind = 'plane', half_extents = [4, 0, 4]}" NODE
                 "position = [1, 2, 2]; shape = 'ball'; color = '#ff8000'",
                 false);
    picture shot = studio_shoot(&desk.set);
    expect_pixel(shot, 0, 0, 0x10, 0x18, 0x20, 0);
    cr_expect_gt(shot.rows[80][90].r, shot.rows[80][90].b + 100);
    /* The second frame also shows that everything is made again after a release. */
    for (int frame = 0; frame < 2; frame++) {
        cr_assert_eq(rw_render_draw(desk.set.engine, WIDTH, HEIGHT), RW_OK);
        picture shown = read_window();
        cr_expect_eq(glGetError(), GL_NO_ERROR);
        cr_expect_eq(count_differences(&shot, &shown, 0), 0);
        rw_window_present(desk.window);
        rw_render_release(desk.set.engine);
    }
    desktop_close(&desk);
}

Test(window, feeds_keys_without_their_repeats) {
    desktop desk;
    desktop_open(&desk, "", false);
    desktop_do("keydown --window 0 w");
    step_until(&desk, desktop_button(&desk, "w").pressed);
    /* The X server repeats a key after 0.66 s. */
    desktop_do("sleep 0.8 key --window 0 Left");
    bool has_tap = false;
    step_until(&desk, (has_tap |= desktop_button(&desk, "left").released));
    rw_button held = desktop_button(&desk, "w");
    cr_expect(held.down && !held.pressed && !held.released);
    desktop_do("keyup --window 0 w");
    step_until(&desk, desktop_button(&desk, "w").released);
    desktop_close(&desk);
}

Test(window, feeds_the_mouse) {
    static const char *const buttons[][3] = {
        {"mouse_left", "mousedown --window 0 1", "mouseup --window 0 1"},
        {"mouse_middle", "mousedown --window 0 2", "mouseup --window 0 2"},
        {"mouse_right", "mousedown --window 0 3", "mouseup --window 0 3"},
        {"mouse_back", "mousedown --window 0 8", "mouseup --window 0 8"},
        {"mouse_forward", "mousedown --window 0 9", "mouseup --window 0 9"},
    };
    desktop desk;
    desktop_open(&desk, "", false);
    desktop_do("mousemove --window %1 30 40");
    step_until(&desk, mouse_of(&desk).position.x == 30 && mouse_of(&desk).position.y == 40);
    desktop_do("mousemove_relative -- 7 -5");
    step_until(&desk, mouse_of(&desk).movement.x == 7 && mouse_of(&desk).movement.y == -5);
    for (size_t i = 0; i < RW_COUNT(buttons); i++) {
        desktop_do(buttons[i][1]);
        step_until(&desk, desktop_button(&desk, buttons[i][0]).down);
        desktop_do(buttons[i][2]);
        step_until(&desk, !desktop_button(&desk, buttons[i][0]).down);
    }
    desktop_do("click --window 0 4");
    step_until(&desk, mouse_of(&desk).wheel.y == 1);
    desktop_close(&desk);
}

Test(window, applies_the_mouse_mode) {
    desktop desk;
    desktop_open(&desk, "", false);
    rw_input_set_mouse_mode(desk.set.engine, RW_MOUSE_HIDDEN);
    desktop_step(&desk);
    cr_expect(!SDL_ShowCursor(SDL_QUERY) && !SDL_GetRelativeMouseMode());
    rw_input_set_mouse_mode(desk.set.engine, RW_MOUSE_CAPTURED);
    desktop_step(&desk);
    desktop_do("mousemove_relative 1000 0");
    step_until(&desk, mouse_of(&desk).movement.x > DESKTOP_WIDTH);
    rw_input_set_mouse_mode(desk.set.engine, RW_MOUSE_VISIBLE);
    desktop_step(&desk);
    cr_expect(SDL_ShowCursor(SDL_QUERY) && !SDL_GetRelativeMouseMode());
    desktop_close(&desk);
}

Test(window, losing_the_focus_releases_everything) {
    desktop desk;
    desktop_open(&desk, "", false);
    desktop_do("mousemove --window %1 30 40 keydown --window 0 space");
    step_until(&desk, desktop_button(&desk, "space").down);
    desktop_do("mousedown --window 0 1");
    step_until(&desk, desktop_button(&desk, "mouse_left").down);
    desktop_do("windowunmap --sync %1");
    step_until(&desk,
               !desktop_button(&desk, "space").down && !desktop_button(&desk, "mouse_left").down);
    desktop_close(&desk);
}

Test(window, feeds_its_size_and_draws_at_it) {
    desktop desk;
    desktop_open(&desk, "[lighting]; background = '#336699'", false);
    cr_assert_eq(rw_render_draw(desk.set.engine, WIDTH, HEIGHT), RW_OK);
    desktop_do("windowsize %1 300 200");
    step_until(&desk, rw_input_screen_size(desk.set.engine).x == 300);
    cr_expect_eq(rw_input_screen_size(desk.set.engine).y, 200);
    rw_window_size size = rw_window_pixels(desk.window);
    cr_expect(size.width == 300 && size.height == 200);
    rw_window_present(desk.window);
    cr_assert_eq(rw_render_draw(desk.set.engine, size.width, size.height), RW_OK);
    pixel corner = {0};
    glReadPixels(299, 199, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, &corner);
    cr_expect(corner.r == 0x33 && corner.g == 0x66 && corner.b == 0x99);
    desktop_close(&desk);
}

Test(window, fullscreen_takes_the_desktops_size) {
    desktop desk;
    desktop_open(&desk, "", true);
    step_until(&desk, rw_input_screen_size(desk.set.engine).x == DESKTOP_WIDTH);
    cr_expect_eq(rw_input_screen_size(desk.set.engine).y, DESKTOP_HEIGHT);
    desktop_close(&desk);
}

Test(window, without_feeding_it_still_hears_a_request_to_close) {
    desktop desk;
    desktop_open(&desk, "", false);
    rw_window_set_listener(desk.window, (rw_input_listener){0});
    desktop_do("windowsize %1 300 200 keydown --window 0 w");
    for (int tries = 0; tries < 5000 && !SDL_GetKeyboardState(NULL)[SDL_SCANCODE_W]; tries++) {
        rw_window_poll(desk.window);
        usleep(2000);
    }
    cr_assert(SDL_GetKeyboardState(NULL)[SDL_SCANCODE_W]);
    rw_engine_frame(desk.set.engine, 1.0 / 60);
    cr_expect_not(desktop_button(&desk, "w").down);
    cr_expect_eq(rw_input_screen_size(desk.set.engine).x, WIDTH);

    cr_expect_not(rw_window_wants_to_close(desk.window));
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    rw_window_poll(desk.window);
    cr_expect(rw_window_wants_to_close(desk.window));
    desktop_close(&desk);
}

Test(pace, caps_frames_that_do_not_wait_even_after_a_stall) {
    double due = 0;
    double now = 1000;
    for (int second = 0; second < 2; second++) {
        double start = now;
        for (int frame = 0; frame < 144; frame++)
            now += 0.001 + rw_pace_wait(&due, now + 0.001, 144);
        cr_expect_float_eq(now - start, 1, 0.05);
        now += 30;
    }
}

Test(pace, adds_nothing_to_vsync) {
    double due = 0;
    for (int frame = 0; frame < 600; frame++) {
        double jitter = frame % 2 ? 0.004 : -0.004;
        cr_assert_eq(rw_pace_wait(&due, 1000 + frame / 60.0 + jitter, 0), 0);
    }
}
