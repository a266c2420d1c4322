#include "platform/gl_context.h"

#include "platform/terminal.h"
#include "platform/window.h"

#include <epoxy/egl.h>
#include <stdlib.h>

bool rw_context_is_current(void) {
    return rw_window_context_is_current() || (epoxy_has_egl() && eglGetCurrentContext());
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
    /* Mesa writes about each device and cache folder that it tries and does without. It has no
     * callback for that, and EGL_LOG_LEVEL quiets only a part of it. */
    int real_stderr = getenv("EGL_LOG_LEVEL") ? -1 : rw_stderr_mute();
    const char *failure = make_context(offscreen);
    rw_stderr_restore(real_stderr);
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
