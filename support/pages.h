#pragma once

#include <sys/mman.h>

namespace gpssc {

inline void adviseHugePages(void* memory, size_t bytes) {
  madvise(memory, bytes, MADV_HUGEPAGE);
}

} // namespace gpssc
