# Flags and libraries must come from the same package: floats against doubles links, and then
# corrupts the heap.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)

target_sources(rowan-engine PRIVATE physics3d.c bullet_contacts.cpp bullet_fixtures.cpp
                                    bullet_objects.cpp bullet_pairs.cpp bullet_queries.cpp
                                    bullet_seams.cpp bullet_shapes.cpp bullet_world.cpp)
target_link_libraries(rowan-engine PUBLIC PkgConfig::bullet)
