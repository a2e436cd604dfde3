find_library(GPSSC_UCHARDET NAMES libuchardet.a uchardet REQUIRED)

gpssc_library(gpssc_frontend)
target_link_libraries(gpssc_frontend PUBLIC gpssc_support PRIVATE gpssc_grammar ${GPSSC_UCHARDET})
