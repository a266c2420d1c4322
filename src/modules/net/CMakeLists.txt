# ENet is built from its source, since its sockets must be ours: udp/enet_port.h.
rowan_find_source(enet)
rowan_licence(enet ${enet_source}/LICENSE)
set(enet_files callbacks.c host.c list.c packet.c peer.c protocol.c)
list(TRANSFORM enet_files PREPEND ${enet_source}/)
file(GLOB enet_headers ${enet_source}/include/enet/*.h)
rowan_prefix_names(enet_names.h "^(ENET_API|extern) " "enet_[a-z0-9_]+ *\\(" FILES ${enet_headers})

rowan_library(mbedtls SYSTEM -lmbedtls -lmbedcrypto)

file(GLOB sources CONFIGURE_DEPENDS *.c udp/*.c)
rowan_part(net SOURCES ${sources} ${enet_files} LIBRARIES lib::mbedtls)
target_include_directories(rowan-net SYSTEM PRIVATE ${enet_source}/include ${CMAKE_CURRENT_BINARY_DIR})

set(own_options -w -fno-sanitize=undefined -include${CMAKE_CURRENT_SOURCE_DIR}/udp/enet_port.h)
set_source_files_properties(${enet_files} PROPERTIES COMPILE_OPTIONS "${own_options}")
