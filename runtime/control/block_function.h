// The functions that generated code has for its blocks.
#pragma once

#include "runtime/core/scheduler.h"

// They pass control on by tail calls, so saving registers in each would be wasted. The sanitizers
// do not work with that convention.
#if defined(__clang__) && defined(__x86_64__) && !defined(GPSSC_SANITIZED)
#define GPSSC_BLOCK __attribute__((preserve_none)) Step
#else
#define GPSSC_BLOCK Step
#endif

namespace gpssc::runtime {

inline GPSSC_BLOCK pastLastBlock(Simulation& /*sim*/, Transaction& /*x*/) {
  failPastLastBlock();
}

using BlockFunction = decltype(pastLastBlock);

} // namespace gpssc::runtime
