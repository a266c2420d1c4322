compile(src/btLinearMathAll.cpp src/btBulletCollisionAll.cpp src/btBulletDynamicsAll.cpp)
target_include_directories(library PUBLIC ${source}/src)
target_compile_definitions(library PUBLIC BT_USE_DOUBLE_PRECISION)
notice(LICENSE.txt)
