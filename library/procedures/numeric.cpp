#include "library/procedures/numeric.h"

#include "library/pinned_maths/elementary.h"
#include "runtime/base/error.h"

#include <cmath>

namespace gpssc::runtime::library {
namespace {

double checked(const char* procedure, double argument, double result) {
  if (std::isnan(result))
    fail("{}({:.15g}) is undefined", procedure, argument);
  if (std::isinf(result))
    fail("{}({:.15g}) is too large for a real", procedure, argument);
  return result;
}

} // namespace

void detail::failSquareRoot(double x) {
  fail("SQR({:.15g}) is undefined: its argument must not be negative", x);
}

double exp(double x) {
  return checked("EXP", x, maths::exp(x));
}

double log(double x) {
  if (x <= 0)
    fail("LOG({:.15g}) is undefined: its argument must be positive", x);
  return checked("LOG", x, maths::log(x));
}

double power(double base, double exponent) {
  const double result = maths::pow(base, exponent);
  if (std::isfinite(result)) [[likely]]
    return result;
  if (base == 0)
    fail("0 ^ {:.15g} is undefined: zero has no negative powers", exponent);
  if (std::isnan(result))
    fail("{:.15g} ^ {:.15g} is undefined: a negative number has only whole powers", base, exponent);
  fail("{:.15g} ^ {:.15g} is too large for a real", base, exponent);
}

double sin(double angle) {
  return checked("SIN", angle, maths::sin(angle));
}

double cos(double angle) {
  return checked("COS", angle, maths::cos(angle));
}

double tan(double angle) {
  return checked("TAN", angle, maths::tan(angle));
}

double atn(double x) {
  return checked("ATN", x, maths::atan(x));
}

} // namespace gpssc::runtime::library
