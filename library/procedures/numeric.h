// The library's mathematical procedures and the ^ operator. An argument outside the domain, or a
// result too large for a real, is an error stop.
#pragma once

namespace gpssc::runtime::library {
namespace detail {

[[noreturn, gnu::cold]] void failSquareRoot(double x);

} // namespace detail

inline double abs(double x) {
  return __builtin_fabs(x);
}

/// INT: rounds towards zero.
inline double integerPart(double x) {
  return __builtin_trunc(x);
}

/// SQR: the square root.
inline double sqr(double x) {
  if (!(x >= 0)) [[unlikely]]
    detail::failSquareRoot(x);
  return __builtin_sqrt(x);
}

double exp(double x);
double log(double x);
double power(double base, double exponent);

/// Angles are in radians.
double sin(double angle);
double cos(double angle);
double tan(double angle);
double atn(double x);

} // namespace gpssc::runtime::library
