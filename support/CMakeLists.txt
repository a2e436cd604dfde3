find_library(GPSSC_STATIC_utf8proc libutf8proc.a REQUIRED)

gpssc_library(gpssc_support)
target_link_libraries(gpssc_support PRIVATE ${GPSSC_STATIC_utf8proc})
# Debian has no static fmt for models to link with.
target_compile_definitions(gpssc_support PUBLIC FMT_HEADER_ONLY)
