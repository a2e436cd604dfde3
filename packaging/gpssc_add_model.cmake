# gpssc_add_model(<target> <model> [OPTIONS <option>...] [DEPENDS <file>...])
#
# Adds an executable target that `gpssc build` makes from a model. OPTIONS are its model options, or
# --mpi. DEPENDS names the files that the model includes.

# gpssc does the linking, with its own toolchain. So that the result is still an ordinary executable
# target, it stands as the one object of a language whose linker only copies.
set(CMAKE_GPSS_LINK_EXECUTABLE "\"${CMAKE_COMMAND}\" -E copy <OBJECTS> <TARGET>" CACHE INTERNAL "")

function(gpssc_add_model target model)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIONS;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gpssc_add_model: put OPTIONS before ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(built ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.gpssc)
  add_custom_command(
    OUTPUT ${built}
    COMMAND gpssc::gpssc build ${model} ${arg_OPTIONS} -o ${built}
    DEPENDS gpssc::gpssc ${model} ${arg_DEPENDS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Compiling the GPSS model ${model}"
    VERBATIM)
  set_source_files_properties(${built} PROPERTIES EXTERNAL_OBJECT ON)
  add_executable(${target} ${built})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE GPSS)
endfunction()
