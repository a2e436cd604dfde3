find_package(LLVM 19.1 CONFIG REQUIRED)

gpssc_library(gpssc_codegen)
target_include_directories(gpssc_codegen SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(gpssc_codegen PUBLIC gpssc_frontend LLVMSupport)
set_source_files_properties(toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "GPSSC_MODEL_COMPILER=\"${GPSSC_MODEL_COMPILER}\";GPSSC_SANITIZE=\"${GPSSC_SANITIZE}\"")

# The driver finds what models are built with relative to itself, in include/gpssc and lib/gpssc.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/gpssc ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY})
foreach(folder runtime support)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/include/gpssc/${folder}
       SYMBOLIC)
endforeach()
foreach(name antlr4-runtime uuid)
  find_library(GPSSC_STATIC_${name} lib${name}.a REQUIRED)
  file(CREATE_LINK ${GPSSC_STATIC_${name}} ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/lib${name}.a SYMBOLIC)
endforeach()
