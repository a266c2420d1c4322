enable_language(CXX)

pkg_check_modules(box2d REQUIRED IMPORTED_TARGET GLOBAL box2d)

target_sources(rowan-engine PRIVATE physics2d.c outline.c box2d_colliders.cpp box2d_contacts.cpp
                                    box2d_dynamics.cpp box2d_fixtures.cpp box2d_objects.cpp
                                    box2d_origin.cpp box2d_queries.cpp box2d_seams.cpp
                                    box2d_world.cpp)
target_link_libraries(rowan-engine PUBLIC PkgConfig::box2d)
