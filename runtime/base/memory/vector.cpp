#include "runtime/base/memory/vector.h"

#include <cstdlib>

namespace gpssc::runtime {

void* reallocate(void* memory, std::size_t bytes) {
  void* moved = std::realloc(memory, bytes);
  if (moved == nullptr)
    throw std::bad_alloc();
  return moved;
}

} // namespace gpssc::runtime
