gpssc_library(gpssc_mpi)
target_link_libraries(gpssc_mpi PRIVATE MPI::MPI_C)
