#include "plugins/render/offscreen.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Epoxy would load the library in order to ask, and abort if it is not installed. */
static bool library_has_context(const char *name, const char *getter_name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return false;
    void *symbol = dlsym(library, getter_name);
    void *(*getter)(void);
    memcpy(&getter, &symbol, sizeof getter);
    bool has_context = getter && getter();
    dlclose(library);
    return has_context;
}

bool rw_context_is_current(void) {
    return library_has_context("libGL.so.1", "glXGetCurrentContext") ||
           library_has_context("libEGL.so.1", "eglGetCurrentContext");
}

/* Mesa writes to stderr about each device and cache folder that it tries and does without, and
 * no setting stops all of that. Returns the real stderr, or -1 if it was left in place. */
static int mute_stderr(void) {
    if (getenv("EGL_LOG_LEVEL"))
        return -1;
    int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (sink < 0)
        return -1;
    fflush(stderr);
    int real = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (real >= 0)
        dup2(sink, STDERR_FILENO);
    close(sink);
    return real;
}

static void restore_stderr(int real) {
    if (real < 0)
        return;
    fflush(stderr);
    dup2(real, STDERR_FILENO);
    close(real);
}

static const char *make_context(rw_offscreen *offscreen) {
    static const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    if (!epoxy_has_egl())
        return "libEGL is not installed (on Debian: libegl1, libegl-mesa0 and libgl1-mesa-dri)";
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        return "no EGL driver works without a display (on Debian: libegl-mesa0)";
    offscreen->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(offscreen->display, NULL, NULL))
        return "EGL found no driver (on Debian: libgl1-mesa-dri); EGL_LOG_LEVEL=debug says more";
    if (eglBindAPI(EGL_OPENGL_API))
        offscreen->context =
            eglCreateContext(offscreen->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!offscreen->context)
        return "the graphics driver has no OpenGL 3.3";
    if (!eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
        return "the graphics driver cannot draw without a window";
    return NULL;
}

const char *rw_offscreen_open(rw_offscreen *offscreen) {
    *offscreen = (rw_offscreen){0};
    int real_stderr = mute_stderr();
    const char *failure = make_context(offscreen);
    restore_stderr(real_stderr);
    if (failure)
        rw_offscreen_close(offscreen);
    return failure;
}

/* The display is not terminated: the whole process shares it, other engines included. */
void rw_offscreen_close(rw_offscreen *offscreen) {
    if (offscreen->context) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    *offscreen = (rw_offscreen){0};
}
