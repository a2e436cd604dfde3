#include "library/procedures/numeric.h"

#include "tests/unit/stop_message.h"

#include <gtest/gtest.h>

#include <numbers>

namespace gpssc::runtime {
namespace {

using std::numbers::pi;

TEST(Mathematics, GivesFamiliarValuesExactly) {
  EXPECT_EQ(library::abs(-2.5), 2.5);
  EXPECT_EQ(library::atn(1), pi / 4);
  EXPECT_EQ(library::cos(pi), -1);
  EXPECT_EQ(library::exp(0), 1);
  EXPECT_EQ(library::exp(1), std::numbers::e);
  EXPECT_EQ(library::log(1), 0);
  EXPECT_EQ(library::log(10), std::numbers::ln10);
  EXPECT_EQ(library::sin(pi / 2), 1);
  EXPECT_EQ(library::sqr(0), 0);
  EXPECT_EQ(library::sqr(6.25), 2.5);
  EXPECT_EQ(library::tan(0), 0);
  EXPECT_EQ(library::power(-2, 3), -8);
  EXPECT_EQ(library::power(0, 0), 1);
}

TEST(Mathematics, IntegerPartRoundsTowardsZero) {
  EXPECT_EQ(library::integerPart(2.9), 2);
  EXPECT_EQ(library::integerPart(-2.9), -2);
  EXPECT_EQ(library::integerPart(1e300), 1e300);
}

TEST(Mathematics, UnderflowIsZero) {
  EXPECT_EQ(library::exp(-1000), 0);
  EXPECT_EQ(library::power(10, -400), 0);
}

TEST(Mathematics, OverflowStops) {
  EXPECT_STOP(library::exp(710), "EXP(710) is too large for a real");
  EXPECT_STOP(library::power(10, 400), "10 ^ 400 is too large for a real");
}

TEST(Mathematics, AnArgumentOutsideTheDomainStops) {
  EXPECT_STOP(library::log(0), "LOG(0) is undefined: its argument must be positive");
  EXPECT_STOP(library::sqr(-0.1), "SQR(-0.1) is undefined: its argument must not be negative");
  EXPECT_STOP(library::sin(__builtin_inf()), "SIN(inf) is undefined");
  EXPECT_STOP(library::power(0, -1), "0 ^ -1 is undefined: zero has no negative powers");
  EXPECT_STOP(library::power(-8, 0.5),
              "-8 ^ 0.5 is undefined: a negative number has only whole powers");
}

} // namespace
} // namespace gpssc::runtime
