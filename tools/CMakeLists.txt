add_executable(gpssc gpssc/commands.cpp gpssc/compare.cpp gpssc/main.cpp)
target_link_libraries(gpssc PRIVATE gpssc_codegen gpssc_interpreter)
target_compile_definitions(gpssc PRIVATE GPSSC_VERSION="${PROJECT_VERSION}")

add_subdirectory(reference)
