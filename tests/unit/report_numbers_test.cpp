#include "session/report/numbers.h"

#include <gtest/gtest.h>

#include <limits>

namespace gpssc::runtime {
namespace {

TEST(ReportNumbers, RoundsExactHalvesAwayFromZero) {
  EXPECT_EQ(fixed(0.0625, 3), "0.063");
  EXPECT_EQ(fixed(-0.0625, 3), "-0.063");
  EXPECT_EQ(fixed(0.125, 2), "0.13");
}

TEST(ReportNumbers, DecidesNearHalvesBySeventeenDigits) {
  EXPECT_EQ(fixed(1.0005, 3), "1.000"); // 1.0004999999999999
  EXPECT_EQ(fixed(2.0005, 3), "2.001"); // 2.0005000000000002
  EXPECT_EQ(fixed(0.0005, 3), "0.001");
}

TEST(ReportNumbers, CarriesAndPads) {
  EXPECT_EQ(fixed(0, 3), "0.000");
  EXPECT_EQ(fixed(1e-300, 3), "0.000");
  EXPECT_EQ(fixed(9.9996, 3), "10.000");
  EXPECT_EQ(fixed(0.012, 3), "0.012");
}

TEST(ReportNumbers, WritesLargeNumbersInFull) {
  EXPECT_EQ(fixed(1234567890123.25, 3), "1234567890123.250");
  EXPECT_EQ(fixed(1e20, 3), "100000000000000000000.000");
  EXPECT_EQ(fixed(std::numeric_limits<double>::infinity(), 3), "OVERFLOW");
}

} // namespace
} // namespace gpssc::runtime
