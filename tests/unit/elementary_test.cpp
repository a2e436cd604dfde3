#include "library/pinned_maths/elementary.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

namespace gpssc::runtime {
namespace {

using Limits = std::numeric_limits<double>;

constexpr int sampleCount = 50000;

/// Correct rounding errs by up to 0.5, and long double itself by about 0.001.
constexpr double mostUlps = 0.502;

double ulpsBetween(double value, long double truth) {
  const int exponent = std::max(std::ilogb(truth), Limits::min_exponent - 1);
  return static_cast<double>(std::abs(value - truth) / std::ldexp(1.0L, exponent - 52));
}

class Elementary : public testing::Test {
protected:
  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11), -53);
  }

  /// With a binary exponent that is uniform in the range.
  double ofMagnitude(int low, int high) {
    return std::ldexp(between(1, 2), static_cast<int>(std::floor(between(low, high))));
  }

  double ofEitherSign(int low, int high) {
    return std::copysign(ofMagnitude(low, high), between(-1, 1));
  }

private:
  std::mt19937_64 engine_{1};
};

#define ASSERT_ROUNDED(function, x)                                                                \
  ASSERT_LE(ulpsBetween(maths::function(x), std::function(static_cast<long double>(x))), mostUlps) \
      << #function << ' ' << std::hexfloat << (x)

TEST_F(Elementary, ExpIsCorrectlyRounded) {
  for (int i = 0; i < sampleCount; ++i)
    for (const double x : {between(-708, 709.7), ofEitherSign(-60, 3)})
      ASSERT_ROUNDED(exp, x);
}

TEST_F(Elementary, ExpUnderflowsGradually) {
  for (int i = 0; i < sampleCount; ++i) {
    const double x = between(-760, -708);
    ASSERT_LT(ulpsBetween(maths::exp(x), std::exp(static_cast<long double>(x))), 1) << x;
  }
}

TEST_F(Elementary, LogIsCorrectlyRounded) {
  for (int i = 0; i < sampleCount; ++i)
    for (const double x : {ofMagnitude(-1074, 1024), between(0.5, 2), 1 + ofEitherSign(-52, -1)})
      ASSERT_ROUNDED(log, x);
}

TEST_F(Elementary, PowIsCorrectlyRounded) {
  for (int i = 0; i < sampleCount; ++i)
    for (const double base : {ofMagnitude(-1000, 1000), 1 + ofEitherSign(-50, -1)}) {
      const double exponent = between(-700, 700) / std::log(base);
      const long double truth = std::pow(static_cast<long double>(base), exponent);
      ASSERT_LE(ulpsBetween(maths::pow(base, exponent), truth), 0.51) << base << '^' << exponent;
    }
}

TEST_F(Elementary, TrigonometryIsCorrectlyRounded) {
  for (int i = 0; i < sampleCount; ++i)
    for (const double x : {between(-7, 7), ofEitherSign(-40, 45), i * std::numbers::pi / 2}) {
      ASSERT_ROUNDED(sin, x);
      ASSERT_ROUNDED(cos, x);
      ASSERT_ROUNDED(tan, x);
    }
}

TEST_F(Elementary, AtanIsCorrectlyRounded) {
  for (int i = 0; i < sampleCount; ++i)
    for (const double x : {between(-2, 2), ofEitherSign(-60, 60), ofEitherSign(-1074, 1024)})
      ASSERT_ROUNDED(atan, x);
}

TEST_F(Elementary, HugeAnglesErrByLessThanTheirOwnRounding) {
  for (int i = 0; i < 1000; ++i)
    for (const double x : {ofEitherSign(45, 54), ofEitherSign(54, 1024)}) {
      ASSERT_NEAR(maths::sin(x), std::sin(x), std::ldexp(1, std::ilogb(x) - 53));
      ASSERT_NEAR(std::hypot(maths::sin(x), maths::cos(x)), 1, 1e-15);
    }
}

TEST_F(Elementary, PowersThatFitAreExact) {
  for (int base = -200; base <= 200; ++base) {
    double power = base;
    for (int exponent = 1; exponent < 60 && std::abs(power) < 0x1p53; ++exponent, power *= base)
      ASSERT_EQ(maths::pow(base, exponent), power) << base << '^' << exponent;
  }
  for (int exponent = -1074; exponent < 1024; ++exponent)
    ASSERT_EQ(maths::pow(2, exponent), std::ldexp(1, exponent));
  EXPECT_EQ(maths::pow(9, 0.5), 3);
  EXPECT_EQ(maths::pow(81, 0.75), 27);
  EXPECT_EQ(maths::pow(10, -3), 0.001);
}

/// Tells the zeros apart, and holds all NaNs the same.
bool agree(double value, double truth) {
  if (std::isnan(truth))
    return std::isnan(value);
  if (std::isnormal(truth))
    return ulpsBetween(value, truth) <= 1;
  return value == truth && std::signbit(value) == std::signbit(truth);
}

TEST_F(Elementary, SpecialValuesAreAsInC) {
  std::vector<double> specials{Limits::quiet_NaN()};
  for (const double x : {0.0, Limits::denorm_min(), 0.5, 1.0, 2.0, 3.0, 709.9, 1000.0, 0x1p53 + 2,
                         Limits::max(), Limits::infinity()})
    specials.insert(specials.end(), {x, -x});

  for (const double x : specials) {
    SCOPED_TRACE(x);
    EXPECT_PRED2(agree, maths::exp(x), std::exp(x));
    EXPECT_PRED2(agree, maths::log(x), std::log(x));
    EXPECT_PRED2(agree, maths::atan(x), std::atan(x));
    for (const double y : specials)
      EXPECT_PRED2(agree, maths::pow(x, y), std::pow(x, y)) << y;
    if (std::isfinite(x) && std::abs(x) > 0x1p45)
      continue;
    EXPECT_PRED2(agree, maths::sin(x), std::sin(x));
    EXPECT_PRED2(agree, maths::cos(x), std::cos(x));
    EXPECT_PRED2(agree, maths::tan(x), std::tan(x));
  }
}

} // namespace
} // namespace gpssc::runtime
