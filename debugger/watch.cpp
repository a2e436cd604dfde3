#include "debugger/watch.h"

#include "interpreter/late_commands.h"
#include "runtime/core/error_stop.h"
#include "runtime/core/parameters.h"

namespace gpssc::debugger {

using namespace runtime;

Watch::Watch(Simulation& sim, const std::string& origin, const std::string& text)
    : sim_(sim), code_(interpreter::buildWatched(sim, origin, text, builder_)) {}

double Watch::value() {
  return sim_.peek([&] { return code_(sim_); });
}

bool Watch::hasBecomeTrue() {
  Transaction* const active = sim_.active;
  if (active != nullptr)
    listParameters(sim_, *active, parameters_);
  bool isTrue = false;
  try {
    isTrue = value() != 0;
  } catch (const ErrorStop&) {
    isTrue = false; // Such as a parameter that only some transactions have.
  }
  // Reading a parameter moves it up in the report.
  if (active != nullptr)
    for (const auto& [number, slot] : parameters_)
      slotOf(sim_, *active, sim_.entity<Parameter>(number)).touched = slot.touched;

  hasBeenFalse_ |= !isTrue;
  return isTrue && hasBeenFalse_;
}

} // namespace gpssc::debugger
