add_executable(gpssc gpssc/commands.cpp gpssc/compare.cpp gpssc/main.cpp gpssc/manuals.cpp
                     gpssc/run.cpp)
add_executable(gpssc::gpssc ALIAS gpssc)
target_link_libraries(gpssc PRIVATE gpssc_codegen gpssc_debugger)
target_compile_definitions(gpssc PRIVATE GPSSC_VERSION="${PROJECT_VERSION}")
if(TARGET gpssc_mpi)
  add_dependencies(gpssc gpssc_mpi)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(reference)
endif()
