# The default font is compiled in, so that a game looks the same on a machine without it.
find_file(ROWAN_DEFAULT_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(rowan-engine PRIVATE ${sources})
rowan_embed(rowan-engine rw_default_font_files ${ROWAN_DEFAULT_FONT})
target_link_libraries(rowan-engine PUBLIC stb)
