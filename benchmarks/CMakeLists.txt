# The yardsticks get every advantage, so they are built for this very processor, and only on request.
foreach(model emergency fab)
  add_executable(${model}_by_hand EXCLUDE_FROM_ALL by_hand/${model}.cpp)
  target_compile_options(${model}_by_hand PRIVATE -march=native)
endforeach()
