compile(src/collision/*.cpp src/common/*.cpp src/dynamics/*.cpp)
target_include_directories(library PUBLIC ${source}/include PRIVATE ${source}/src)
notice(LICENSE)
