// What the layers below the runner ask of the operating system. Each system has a file beside this,
// which also holds its part of support/files.h.
#pragma once

#include <cstddef>

namespace gpssc {

/// Only a hint.
void adviseHugePages(void* memory, std::size_t bytes);

} // namespace gpssc
