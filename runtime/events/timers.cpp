#include "runtime/events/timers.h"

#include <utility>

namespace gpssc::runtime {

void Timers::insertLater(Event event) {
  std::size_t place = laterCount_++;
  for (; place > 0 && later_[place - 1].time < event.time; --place)
    later_[place] = later_[place - 1];
  later_[place] = event;
}

bool Timers::contains(const Transaction& x) const {
  bool found = false;
  forEach([&](const Event& event) { found |= event.transaction == &x; });
  return found;
}

bool Timers::remove(const Transaction& x) {
  if (!contains(x))
    return false;
  std::exchange(*this, {}).forEach([&](const Event& event) {
    if (event.transaction != &x)
      push(event);
  });
  return true;
}

} // namespace gpssc::runtime
