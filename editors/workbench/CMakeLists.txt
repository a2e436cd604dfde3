add_executable(engine engine/calls.cpp engine/snapshot.cpp)
target_link_libraries(engine PRIVATE gpssc_driver embind)
target_link_options(engine PRIVATE -Wno-version-check --no-entry -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=32MB
                    -sINITIAL_MEMORY=64MB -sMODULARIZE -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_RUNTIME_METHODS=FS)

file(GLOB files CONFIGURE_DEPENDS *.ts *.css *.html *.mjs ${PROJECT_SOURCE_DIR}/runner/formats/page/*
                                  ${PROJECT_SOURCE_DIR}/examples/*)
set(page ${PROJECT_BINARY_DIR}/workbench.html)
add_custom_command(OUTPUT ${page} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${PROJECT_BINARY_DIR}
                   DEPENDS engine ${files} COMMENT "Bundling the workbench")
add_custom_target(workbench ALL DEPENDS ${page})
