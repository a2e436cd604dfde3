// Elementary functions that give the same bits on every machine. The C library picks its variants
// by processor, and one differing bit can reorder two events and change a whole run.
//
// They use only the operations that IEEE 754 defines to the last bit. Results are nearly always
// correctly rounded, and so exact whenever the true result is a double, as 10^3 and 9^0.5 are.
// Infinities, NaNs and signed zeros behave as in C.
#pragma once

namespace gpssc::runtime::maths {

double log(double x);
double exp(double x);
double pow(double base, double exponent);

/// Angles are in radians. Past 2^45, the result is that of an angle within half a unit in the last
/// place of the one given.
double sin(double angle);
double cos(double angle);
double tan(double angle);
double atan(double x);

} // namespace gpssc::runtime::maths
