# ENet is built from its source, since its sockets must be ours: udp/enet_port.h.
rowan_find_source(enet include/enet/enet.h LICENSE)
set(enet_files callbacks.c host.c list.c packet.c peer.c protocol.c)
list(TRANSFORM enet_files PREPEND ${enet_source}/)
file(GLOB enet_headers ${enet_source}/include/enet/*.h)
rowan_prefix_names(enet_names.h "^(ENET_API|extern) " "enet_[a-z0-9_]+ *\\(" FILES ${enet_headers})

find_library(ROWAN_MBEDTLS mbedtls REQUIRED)
find_library(ROWAN_MBEDCRYPTO mbedcrypto REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c udp/*.c)
target_sources(rowan-engine PRIVATE ${sources} ${enet_files})
target_link_libraries(rowan-engine PUBLIC ${ROWAN_MBEDTLS} ${ROWAN_MBEDCRYPTO})

set(headers -isystem${enet_source}/include -isystem${CMAKE_CURRENT_BINARY_DIR})
set(own_options -w -fno-sanitize=undefined -include ${CMAKE_CURRENT_SOURCE_DIR}/udp/enet_port.h)
set_source_files_properties(sockets.c udp/enet_port.c TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers}")
set_source_files_properties(${enet_files} TARGET_DIRECTORY rowan-engine
                            PROPERTIES COMPILE_OPTIONS "${headers};${own_options}")
