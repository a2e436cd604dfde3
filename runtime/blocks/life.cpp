#include "runtime/blocks/life.h"

namespace gpssc::runtime::blocks {

void failBadDelay(double delay) {
  if (delay < 0)
    fail("the time increment is negative: %g", delay);
  fail("the time increment is too large: %g", delay);
}

Step holdPreempted(Entry e) {
  e.sim.stopWaiting(e.x);
  e.x.place = Place::Blocked;
  e.x.set(Flag::Held | Flag::Delayed);
  return e.restUntil(e.block);
}

} // namespace gpssc::runtime::blocks
