/* Windows draws only for a window, so this has a hidden one. */
#include "platform/gl_context.h"

#include "platform/windows/system.h"

#include <GL/gl.h>
#include <GL/wglext.h>

bool rw_context_is_current(void) {
    return wglGetCurrentContext() != NULL;
}

/* Only an old kind of context can give the function that makes a new kind. */
static HGLRC make_context(HDC surface) {
    static const int attributes[] = {WGL_CONTEXT_MAJOR_VERSION_ARB,
                                     3,
                                     WGL_CONTEXT_MINOR_VERSION_ARB,
                                     3,
                                     WGL_CONTEXT_PROFILE_MASK_ARB,
                                     WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                                     0};
    PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                    PFD_TYPE_RGBA, .cColorBits = 24};
    HGLRC old = SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format)
                    ? wglCreateContext(surface)
                    : NULL;
    if (!old)
        return NULL;
    wglMakeCurrent(surface, old);
    PFNWGLCREATECONTEXTATTRIBSARBPROC create =
        (PFNWGLCREATECONTEXTATTRIBSARBPROC)(void *)wglGetProcAddress("wglCreateContextAttribsARB");
    HGLRC context = create ? create(surface, NULL, attributes) : NULL;
    wglMakeCurrent(surface, context);
    wglDeleteContext(old);
    return context;
}

const char *rw_offscreen_open(rw_offscreen *offscreen) {
    *offscreen = (rw_offscreen){
        .display = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL)};
    if (!offscreen->display)
        return "there is no desktop to draw on";
    HDC surface = GetDC(offscreen->display);
    offscreen->context = make_context(surface);
    if (offscreen->context)
        return NULL;
    rw_offscreen_close(offscreen);
    return "the graphics driver has no OpenGL 3.3";
}

void rw_offscreen_close(rw_offscreen *offscreen) {
    if (offscreen->context) {
        wglMakeCurrent(NULL, NULL);
        wglDeleteContext(offscreen->context);
    }
    if (offscreen->display)
        DestroyWindow(offscreen->display);
    *offscreen = (rw_offscreen){0};
}
