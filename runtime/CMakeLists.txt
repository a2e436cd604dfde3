find_package(Threads REQUIRED)

gpssc_library(gpssc_runtime)
target_link_libraries(gpssc_runtime PUBLIC gpssc_support Threads::Threads)
