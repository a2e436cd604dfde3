// The logarithm behind exponential variates. It has no branch and no table, so it vectorises, and
// it is within one unit in the last place.
#pragma once

#include <bit>
#include <cstdint>

namespace gpssc::runtime {

/// -ln(u) for a positive, normal u.
[[gnu::always_inline]] inline double negativeLog(double u) {
  // Write u = 2^exponent * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
  constexpr std::uint64_t one = 0x3ff0000000000000;
  constexpr std::uint64_t rootOfHalf = 0x3fe6a09e667f3bcd;
  constexpr std::uint64_t twoTo52 = 0x4330000000000000;
  constexpr std::uint64_t fractionMask = 0x000fffffffffffff;
  const std::uint64_t bits = std::bit_cast<std::uint64_t>(u) + (one - rootOfHalf);
  const double exponent = std::bit_cast<double>(bits >> 52 | twoTo52) - (0x1p52 + 1023);
  const double f = std::bit_cast<double>((bits & fractionMask) + rootOfHalf) - 1;

  // ln(1 + f) = 2 atanh(s) = f - s * (f - tail), where tail = 2s^2/3 + 2s^4/5 + ...
  const double s = f / (2 + f);
  const double z = s * s;
  const double w = z * z;
  const double odd = 2. / 3 + w * (2. / 7 + w * (2. / 11 + w * (2. / 15 + w * (2. / 19))));
  const double even = 2. / 5 + w * (2. / 9 + w * (2. / 13 + w * (2. / 17 + w * (2. / 21))));
  const double tail = z * odd + w * even;

  // The high part of ln 2 ends in zeros, so its product with the exponent is exact.
  constexpr double ln2High = 0x1.62e42feep-1;
  constexpr double ln2Low = 0x1.a39ef35793c76p-33;
  return ((s * (f - tail) - exponent * ln2Low) - f) - exponent * ln2High;
}

} // namespace gpssc::runtime
