// Model time.
#pragma once

#include "runtime/base/inline.h"
#include "support/vocabulary.h"

namespace gpssc::runtime {

class Clock {
public:
  double now() const { return now_; }
  double periodStart() const { return periodStart_; }
  /// Since the last RESET.
  double elapsed() const { return now_ - periodStart_; }
  /// Time as the time-weighted sums count it. Their origin moves up in a long run.
  double sinceOrigin() const { return sinceOrigin_; }

  GPSSC_INLINE void set(double time) {
    now_ = time;
    sinceOrigin_ = time - origin_;
  }
  void startPeriod() { periodStart_ = now_; }
  void moveOrigin() {
    origin_ = now_;
    sinceOrigin_ = 0;
  }
  void transfer(Archive& archive);

private:
  double now_ = 0;
  double sinceOrigin_ = 0;
  double origin_ = 0;
  double periodStart_ = 0;
};

} // namespace gpssc::runtime
