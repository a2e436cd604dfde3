// Slow power series of full double-double accuracy, from which the compiler works out the tables of
// the elementary functions. Each is meant for a small argument.
#pragma once

#include "library/pinned_maths/wide.h"

namespace gpssc::runtime::maths::series {

constexpr bool isNegligible(Wide term) {
  return -0x1p-110 < term.high && term.high < 0x1p-110;
}

/// x + x r/3 + x r^2/5 + ...
constexpr Wide overOddNumbers(Wide x, Wide ratio) {
  Wide sum;
  for (int n = 1; !isNegligible(x); n += 2, x = x * ratio)
    sum = sum + x / n;
  return sum;
}

/// t + t r/((n+1)(n+2)) + t r^2/((n+1)(n+2)(n+3)(n+4)) + ...
constexpr Wide overFactorials(Wide term, Wide ratio, int n) {
  Wide sum;
  for (; !isNegligible(term); n += 2) {
    sum = sum + term;
    term = term * ratio / ((n + 1) * (n + 2));
  }
  return sum;
}

constexpr Wide sin(Wide x) {
  return overFactorials(x, -x * x, 1);
}

constexpr Wide cos(Wide x) {
  return overFactorials(1, -x * x, 0);
}

/// cosh(x) + sinh(x)
constexpr Wide exp(Wide x) {
  return overFactorials(1, x * x, 0) + overFactorials(x, x * x, 1);
}

constexpr Wide atan(Wide x) {
  return overOddNumbers(x, -x * x);
}

/// ln(a / b) = 2 atanh((a - b) / (a + b))
constexpr Wide logOfRatio(int a, int b) {
  const Wide x = Wide(a - b) / (a + b);
  return 2 * overOddNumbers(x, x * x);
}

} // namespace gpssc::runtime::maths::series
