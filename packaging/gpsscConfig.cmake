include(${CMAKE_CURRENT_LIST_DIR}/gpsscTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/gpssc_add_model.cmake)
