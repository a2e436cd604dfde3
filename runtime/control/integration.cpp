#include "runtime/control/integration.h"

#include "runtime/control/session.h"

namespace gpssc::runtime {

void commands::integrate(Simulation& sim, NameId variable, Deferred<double> derivative,
                         Deferred<double> firstThreshold, Exit firstBlock,
                         Deferred<double> secondThreshold, Exit secondBlock) {
  Integral integral{variable, derivative, {}};
  if (firstThreshold)
    integral.thresholds.push_back({firstThreshold, firstBlock});
  if (secondThreshold)
    integral.thresholds.push_back({secondThreshold, secondBlock});
  integral.site = sim.site;
  sim.session.keepsCodeFor(0);
  sim.session.stepper().integrator().define(std::move(integral));
}

Step blocks::integration(Entry e, NameId variable, Keyword state) {
  Integral* integral = e.sim.session.stepper().integrator().find(variable);
  if (integral == nullptr)
    fail("{} has no INTEGRATE command", e.sim.spelling(variable));
  integral->enabled = state != Keyword::OFF;
  return e.next();
}

} // namespace gpssc::runtime
