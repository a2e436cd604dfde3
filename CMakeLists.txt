cmake_minimum_required(VERSION 3.25)

# Models are compiled by clang, so by default the runtime that they link with is too.
find_program(GPSSC_MODEL_COMPILER clang++-19 DOC "The clang++ that compiles models" REQUIRED)
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER ${GPSSC_MODEL_COMPILER})
endif()

project(gpssc VERSION 0.1.0 LANGUAGES C CXX)

option(GPSSC_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GPSSC_WERROR "Treat warnings as errors" OFF)
set(GPSSC_SANITIZE "" CACHE STRING "Sanitizers for gpssc and its models, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gpssc)

# Fused multiply-adds would make results depend on the processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off -ffunction-sections
                    -fdata-sections $<$<BOOL:${GPSSC_WERROR}>:-Werror>)
add_compile_definitions(FMT_HEADER_ONLY)
add_link_options(-fuse-ld=lld LINKER:--gc-sections)
if(GPSSC_SANITIZE)
  add_compile_options(-fsanitize=${GPSSC_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${GPSSC_SANITIZE})
endif()
include_directories(${PROJECT_SOURCE_DIR})

# A library of all the sources under the current folder.
function(gpssc_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
endfunction()

add_subdirectory(support)
add_subdirectory(grammar)
add_subdirectory(frontend)
add_subdirectory(runtime)
add_subdirectory(interpreter)
add_subdirectory(codegen)
add_subdirectory(tools)
add_subdirectory(benchmarks)
if(GPSSC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
