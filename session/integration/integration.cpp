#include "session/integration/integration.h"

#include "session/session.h"

namespace gpssc::runtime {

void commands::integrate(Command c, NameId variable, Deferred<double> derivative,
                         Deferred<double> firstThreshold, Exit firstBlock,
                         Deferred<double> secondThreshold, Exit secondBlock) {
  Integral integral{variable, derivative, {}};
  if (firstThreshold)
    integral.thresholds.push_back({firstThreshold, firstBlock});
  if (secondThreshold)
    integral.thresholds.push_back({secondThreshold, secondBlock});
  integral.site = c.sim.site;
  c.session.keptCode.numberFor(0);
  c.session.stepper.integrator().define(std::move(integral));
}

Step blocks::integration(Entry e, NameId variable, Keyword state) {
  e.sim.environment.enableIntegral(variable, state != Keyword::OFF);
  return e.next();
}

} // namespace gpssc::runtime
