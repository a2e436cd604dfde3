// Checks on the arguments and the result of a distribution, which stop with its GPSS name.
#pragma once

#include "runtime/base/error.h"

#include <cmath>

namespace gpssc::runtime::library {

class Checks {
public:
  constexpr explicit Checks(const char* distribution) : distribution_(distribution) {}

  void that(bool holds, const char* argument, const char* requirement, double value) const {
    if (!holds)
      fail("the {} of {} must be {}, not {:.15g}", argument, distribution_, requirement, value);
  }

  void positive(const char* argument, double value) const {
    that(value > 0, argument, "positive", value);
  }

  void notNegative(const char* argument, double value) const {
    that(value >= 0, argument, "0 or more", value);
  }

  void ordered(const char* first, double low, const char* second, double high) const {
    if (!(low <= high))
      fail("the {} of {}, {:.15g}, must not exceed its {}, {:.15g}", first, distribution_, low,
           second, high);
  }

  double finite(double variate) const {
    if (!std::isfinite(variate))
      overflow();
    return variate;
  }

  [[noreturn]] void overflow() const {
    fail("{} drew a value that is too large for a real", distribution_);
  }

private:
  const char* distribution_;
};

} // namespace gpssc::runtime::library
