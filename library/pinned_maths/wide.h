// Double-double arithmetic: a number is the sum of two doubles, which gives it about 104 bits.
// It relies on every operation being rounded on its own, so contraction must be off.
#pragma once

namespace gpssc::runtime::maths {

struct Wide {
  constexpr Wide(double leading = 0, double trailing = 0) : high(leading), low(trailing) {}

  double high; ///< The nearest double.
  double low;
};

/// Knuth's two-sum.
constexpr Wide exactSum(double a, double b) {
  const double sum = a + b;
  const double partOfB = sum - a;
  return {sum, (a - (sum - partOfB)) + (b - partOfB)};
}

/// As exactSum, in half the operations, when the order of magnitude is known.
constexpr Wide orderedSum(double larger, double smaller) {
  const double sum = larger + smaller;
  return {sum, smaller - (sum - larger)};
}

/// Veltkamp's split into two parts of 26 bits, whose products are exact.
struct Halves {
  constexpr explicit Halves(double x) : upper(x * shift - (x * shift - x)), lower(x - upper) {}

  static constexpr double shift = 0x1p27 + 1;
  double upper;
  double lower;
};

/// Dekker's product. The factors must be less than 2^996.
constexpr Wide exactProduct(double a, double b) {
  const Halves x(a);
  const Halves y(b);
  const double product = a * b;
  return {product,
          x.upper * y.upper - product + x.upper * y.lower + x.lower * y.upper + x.lower * y.lower};
}

constexpr Wide operator-(Wide a) {
  return {-a.high, -a.low};
}

constexpr Wide operator+(Wide a, Wide b) {
  const Wide sum = exactSum(a.high, b.high);
  return orderedSum(sum.high, sum.low + (a.low + b.low));
}

constexpr Wide operator-(Wide a, Wide b) {
  return a + -b;
}

constexpr Wide operator*(Wide a, Wide b) {
  const Wide product = exactProduct(a.high, b.high);
  return orderedSum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  const Wide product = exactProduct(quotient, b.high);
  const double remainder = a.high - product.high - product.low + (a.low - quotient * b.low);
  return orderedSum(quotient, remainder / b.high);
}

/// For a magnitude below 2^51. The addition pushes the fraction out of the significand.
constexpr double nearestWhole(double x) {
  return x + 0x1.8p52 - 0x1.8p52;
}

} // namespace gpssc::runtime::maths
