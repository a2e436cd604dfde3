// The order in which GPSS World takes events that tie: of the k in the order they were scheduled,
// the one at below(k), then the one at below(k - 1) of the rest, and so on.
#pragma once

#include "runtime/events/event.h"
#include "runtime/random/stream.h"

namespace gpssc::runtime {

void shuffleTies(Vector<Event>& due, Stream& stream);

} // namespace gpssc::runtime
