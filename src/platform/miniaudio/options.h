/* How miniaudio is built. Include this before miniaudio.h. */
#ifndef RW_PLATFORM_MINIAUDIO_OPTIONS_H
#define RW_PLATFORM_MINIAUDIO_OPTIONS_H

#include <miniaudio_names.h>

#define MA_NO_ENCODING
#define MA_NO_GENERATION
#define MA_NO_RESOURCE_MANAGER

/* Without a sound card, opening one must fail, so that it is tried again later. */
#define MA_NO_NULL
#define MA_NO_CUSTOM

/* miniaudio decodes Vorbis if it sees stb's declarations. */
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#endif
