#include "platform/window.h"

#include "platform/keys.h"
#include "platform/sdl/embedding.h"
#include "platform/sdl/gamepads.h"
#include "platform/sdl/pace.h"
#include "rowan/extend/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct rw_window {
    rw_allocator allocator;
    rw_feed feed;
    rw_vec2 corner, size; /* of the game within the window; a size of 0 is all of it */
    rw_gamepads pads;
    Uint32 subsystems;
    SDL_Window *handle;
    SDL_GLContext context;
    rw_window_size fed_size;
    rw_mouse_mode mouse_mode;
    double due;
    bool wants_to_close;
};

static rw_status refuse(rw_status status, char reason[RW_WINDOW_REASON_SIZE], const char *what,
                        const char *why) {
    snprintf(reason, RW_WINDOW_REASON_SIZE, "%s (%s)", what, why);
    return status;
}

#ifdef __linux__
static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}
#endif

static rw_status start_video(rw_window *window, char reason[RW_WINDOW_REASON_SIZE]) {
#ifdef __linux__
    if (!is_set("SDL_VIDEODRIVER") && !is_set("WAYLAND_DISPLAY")) {
        if (!is_set("DISPLAY"))
            return refuse(RW_NOT_FOUND, reason, "no display",
                          "neither DISPLAY nor WAYLAND_DISPLAY is set");
        /* Otherwise a dead X server sends SDL on to Wayland, which complains on stderr. */
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11");
    }
#endif
    /* Sizes are in the desktop's units there too, and the picture has all of the pixels. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return refuse(RW_NOT_FOUND, reason, "no display", SDL_GetError());
    window->subsystems = SDL_INIT_VIDEO;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev"))
        return refuse(RW_NOT_FOUND, reason, "no display", "SDL's video driver shows nothing");
    /* A key is a place: `pad_a` is the bottom button, whatever a Nintendo pad has printed on it. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    /* A game goes on without controllers where they cannot be read. */
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0)
        window->subsystems |= SDL_INIT_GAMECONTROLLER;
    return RW_OK;
}

static void set_icon(rw_window *window, const uint8_t *pixels) {
    SDL_Surface *icon =
        SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, RW_WINDOW_ICON_SIZE, RW_WINDOW_ICON_SIZE,
                                           32, 4 * RW_WINDOW_ICON_SIZE, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window->handle, icon);
    SDL_FreeSurface(icon);
}

/* Windows would leave its title bar off the screen. */
static void fit_to_display(SDL_Window *handle, const rw_window_options *options) {
    SDL_Rect room;
    int title = 0;
    SDL_GetWindowBordersSize(handle, &title, NULL, NULL, NULL);
    if (title > 0 && SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(handle), &room) == 0 &&
        (options->width > room.w || options->height + title > room.h))
        SDL_MaximizeWindow(handle);
}

static rw_status create(rw_window *window, const rw_window_options *options,
                        char reason[RW_WINDOW_REASON_SIZE]) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (options->fullscreen)
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    window->handle =
        SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         options->width, options->height, flags);
    if (!window->handle)
        return refuse(RW_IO, reason, "cannot open a window", SDL_GetError());
    if (!options->fullscreen)
        fit_to_display(window->handle, options);
    if (options->icon)
        set_icon(window, options->icon);
    window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return refuse(RW_IO, reason, "the graphics driver has no OpenGL 3.3", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    /* Keys are positions, so an input method must not swallow them. */
    SDL_StopTextInput();
    return RW_OK;
}

rw_status rw_window_open(const rw_allocator *allocator, const rw_window_options *options,
                         rw_window **window, char reason[RW_WINDOW_REASON_SIZE]) {
    *window = NULL;
    rw_window *made = rw_alloc_zeroed(allocator, sizeof *made);
    if (!made)
        return refuse(RW_NO_MEMORY, reason, "cannot open a window", rw_status_text(RW_NO_MEMORY));
    made->allocator = *allocator;
    rw_status status = start_video(made, reason);
    if (status == RW_OK)
        status = create(made, options, reason);
    if (status == RW_OK)
        *window = made;
    else
        rw_window_close(made);
    return status;
}

void rw_window_close(rw_window *window) {
    if (!window)
        return;
    rw_gamepads_close(&window->pads);
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(window->subsystems);
    if (!SDL_WasInit(0))
        SDL_Quit();
    rw_allocator allocator = window->allocator;
    rw_free(&allocator, window);
}

rw_window_size rw_window_pixels(const rw_window *window) {
    rw_window_size size = {0};
    SDL_GL_GetDrawableSize(window->handle, &size.width, &size.height);
    return size;
}

bool rw_window_wants_to_close(const rw_window *window) {
    return window->wants_to_close;
}

/* SDL places the pointer in the desktop's units. */
static rw_vec2 in_pixels(const rw_window *window, rw_vec2 vector) {
    rw_window_size pixels = rw_window_pixels(window);
    rw_window_size units = {0};
    SDL_GetWindowSize(window->handle, &units.width, &units.height);
    if (units.width < 1 || units.height < 1)
        return vector;
    return (rw_vec2){vector.x * pixels.width / units.width,
                     vector.y * pixels.height / units.height};
}

static void feed_pointer(rw_window *window, int x, int y) {
    rw_vec2 place = in_pixels(window, (rw_vec2){x - window->corner.x, y - window->corner.y});
    rw_feed_vector(&window->feed, RW_INPUT_MOUSE, place.x, place.y);
}

static void feed_button(rw_window *window, const SDL_MouseButtonEvent *event) {
    static const int buttons[] = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE,
                                  SDL_BUTTON_X1, SDL_BUTTON_X2};
    for (size_t i = 0; i < RW_COUNT(buttons); i++) {
        if (event->button == buttons[i])
            rw_feed_key(&window->feed, RW_FIRST_MOUSE_KEY + (int)i, event->state == SDL_PRESSED);
    }
}

static void feed_keyboard(rw_window *window, const SDL_KeyboardEvent *event) {
    /* Past this, scancodes are not USB usage numbers, and could be taken for buttons. */
    bool is_usb = event->keysym.scancode <= SDL_SCANCODE_RGUI;
    if (is_usb && !event->repeat)
        rw_feed_key(&window->feed, (int)event->keysym.scancode, event->state == SDL_PRESSED);
}

static void handle_window_event(rw_window *window, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_CLOSE) {
        window->wants_to_close = true;
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        rw_gamepads_rest(&window->pads);
        rw_feed_release_all(&window->feed);
    }
}

static void handle(rw_window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        window->wants_to_close = true;
        break;
    case SDL_WINDOWEVENT:
        handle_window_event(window, &event->window);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        feed_keyboard(window, &event->key);
        break;
    case SDL_MOUSEMOTION:
        feed_pointer(window, event->motion.x, event->motion.y);
        rw_feed_vector(&window->feed, RW_INPUT_MOVE, event->motion.xrel, event->motion.yrel);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        feed_button(window, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        rw_feed_vector(&window->feed, RW_INPUT_WHEEL, event->wheel.preciseX, event->wheel.preciseY);
        break;
    default:
        rw_gamepads_handle(&window->pads, event, &window->feed);
    }
}

static void feed_size(rw_window *window) {
    rw_vec2 part = in_pixels(window, window->size);
    rw_window_size size =
        part.x > 0 ? (rw_window_size){(int)part.x, (int)part.y} : rw_window_pixels(window);
    bool is_same = size.width == window->fed_size.width && size.height == window->fed_size.height;
    if (is_same || size.width < 1 || size.height < 1)
        return;
    window->fed_size = size;
    rw_feed_vector(&window->feed, RW_INPUT_RESIZE, size.width, size.height);
}

void rw_window_set_mouse_mode(rw_window *window, rw_mouse_mode mode) {
    if (mode == window->mouse_mode)
        return;
    window->mouse_mode = mode;
    SDL_SetRelativeMouseMode(mode == RW_MOUSE_CAPTURED ? SDL_TRUE : SDL_FALSE);
    SDL_ShowCursor(mode == RW_MOUSE_VISIBLE ? SDL_ENABLE : SDL_DISABLE);
}

void rw_window_poll(rw_window *window) {
    SDL_Event event;
    while (SDL_PollEvent(&event))
        handle(window, &event);
    feed_size(window);
}

void rw_window_present(rw_window *window) {
    SDL_GL_SwapWindow(window->handle);
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    double now = (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
    double wait = rw_pace_wait(&window->due, now, mode.refresh_rate);
    if (wait > 0)
        SDL_Delay((Uint32)(wait * 1000));
}

bool rw_window_context_is_current(void) {
    return SDL_GL_GetCurrentContext() != NULL;
}

SDL_Window *rw_window_handle(const rw_window *window) {
    return window->handle;
}

void rw_window_set_listener(rw_window *window, rw_input_listener listener) {
    window->feed = (rw_feed){listener, .is_on = listener.take != NULL};
    window->fed_size = (rw_window_size){0};
    rw_gamepads_rest(&window->pads);
    rw_window_set_mouse_mode(window, RW_MOUSE_VISIBLE);
}

void rw_window_feed_from(rw_window *window, rw_vec2 corner, rw_vec2 size, bool is_on) {
    window->corner = corner;
    window->size = size;
    window->feed.is_on = true;
    feed_size(window);
    if (!is_on)
        rw_feed_release_all(&window->feed);
    window->feed.is_on = is_on;
}

void rw_window_take(rw_window *window, const SDL_Event *event) {
    handle(window, event);
}
