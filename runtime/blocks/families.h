// The blocks of assembly sets.
#pragma once

#include "runtime/blocks/entry.h"
#include "runtime/core/parameters.h"

namespace gpssc::runtime::blocks {

/// A copy of the active transaction, inside the SPLIT block but not counted as an entry to it.
GPSSC_INLINE Transaction& makeCopy(Entry e) {
  Transaction& copy = e.sim.create(e.x.priority, e.x.markTime, e.features);
  copy.assemblySet = e.x.assemblySet;
  copy.current = e.block;
  if (e.has(Feature::Stepwise) && e.x.has(Flag::Traced))
    copy.set(Flag::Traced);
  if (e.has(Feature::BlockStates))
    ++e.sim.blocks[e.block].residents;
  if (e.has(Feature::Parameters))
    copyParameters(e.sim, e.x, copy);
  return copy;
}

GPSSC_INLINE void launchCopy(Entry e, Transaction& copy, const Exit& destination) {
  copy.next = destination ? e.sim.evaluateFor(copy, destination) : e.next();
  e.sim.makeReady(copy, e.features);
}

GPSSC_INLINE Step split(Entry e, std::int64_t copies, Exit destination) {
  for (std::int64_t i = 0; i < copies; ++i)
    launchCopy(e, makeCopy(e), destination);
  return e.next();
}

/// The parent's `serial` goes up by 1, and the copies count on from there.
Step splitNumbered(Entry e, std::int64_t copies, Exit destination, const Parameter& serial);

Step adopt(Entry e, std::int64_t assemblySet);
Step assemble(Entry e, Deferred<std::int64_t> count);
Step gather(Entry e, Deferred<std::int64_t> count);
Step match(Entry e, BlockNumber conjugate);

/// Whether another member of the assembly set of `x` waits in `block`.
bool holdsRelative(const Simulation& sim, BlockNumber block, const Transaction& x);

} // namespace gpssc::runtime::blocks
