find_library(GPSSC_EDIT edit DOC "libedit, from the package libedit-dev" REQUIRED)

gpssc_library(gpssc_debugger)
target_link_libraries(gpssc_debugger PUBLIC gpssc_interpreter gpssc_runner PRIVATE ${GPSSC_EDIT})
