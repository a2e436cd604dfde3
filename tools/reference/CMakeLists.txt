add_executable(gpssc-reference main.cpp)
target_link_libraries(gpssc-reference PRIVATE gpssc_frontend)
