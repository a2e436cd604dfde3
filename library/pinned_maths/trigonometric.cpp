// sin, cos, tan and atan. Each argument is split into a point of a table and a small remainder,
// and an addition formula joins the two. The error before the last rounding is about 2^-68.
#include "library/pinned_maths/elementary.h"

#include "library/pinned_maths/series.h"
#include "library/pinned_maths/wide.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace gpssc::runtime::maths {
namespace {

/// pi/2 is the sum of these to 160 bits, which leaves enough when a multiple of it cancels.
constexpr Wide halfPi{std::numbers::pi / 2, 0x1.1a62633145c07p-54};
constexpr double halfPiRest = -0x1.f1976b7ed8fbcp-110;

/// Up to here the count of quarter turns in an angle is good to within a hundredth.
constexpr double largestExactAngle = 0x1p45;

/// Below this sin, tan and atan round to their argument, which also keeps the sign of a zero.
constexpr double tiny = 0x1p-27;

constexpr int angleSteps = 128;

/// A point on the unit circle.
struct Direction {
  Wide cos;
  Wide sin;
};

constexpr Wide sineOfSum(const Direction& a, const Direction& b) {
  return a.sin * b.cos + a.cos * b.sin;
}

constexpr Direction turnedLeft(const Direction& a) {
  return {-a.sin, a.cos};
}

/// Of the angles i / angleSteps, to a little past pi/4.
constexpr auto directions = [] {
  const Direction step{series::cos(1. / angleSteps), series::sin(1. / angleSteps)};
  std::array<Direction, angleSteps * 13 / 16> values{Direction{1, 0}};
  for (std::size_t i = 1; i < values.size(); ++i)
    values[i] = {sineOfSum(turnedLeft(values[i - 1]), step), sineOfSum(values[i - 1], step)};
  return values;
}();

/// atan(i / angleSteps), from atan(a) - atan(b) = atan((a - b) / (1 + ab)).
constexpr auto arctangents = [] {
  std::array<Wide, angleSteps + 1> values{};
  for (int i = 1; i <= angleSteps; ++i)
    values[i] =
        values[i - 1] + series::atan(Wide(angleSteps) / (angleSteps * angleSteps + i * (i - 1)));
  return values;
}();

/// An angle as the sum of one that the table gives and a small one.
struct SplitAngle {
  Direction coarse;
  Direction fine;

  Wide sin() const { return sineOfSum(coarse, fine); }
  Wide cos() const { return sineOfSum(turnedLeft(coarse), fine); }
};

Direction directionOfSmall(Wide angle) {
  const double t = angle.high;
  const double z = t * t;
  return {orderedSum(1, -z * (1. / 2 - z * (1. / 24 - z * (1. / 720)))),
          orderedSum(t, angle.low - t * z * (1. / 6 - z * (1. / 120 - z * (1. / 5040))))};
}

/// For a finite angle.
SplitAngle split(double angle) {
  if (std::abs(angle) > largestExactAngle)
    angle = std::fmod(angle, 4 * halfPi.high);
  const double quarters = nearestWhole(angle * (1 / halfPi.high));
  const Wide reduced = angle - exactProduct(quarters, halfPi.high) -
                       exactProduct(quarters, halfPi.low) - quarters * halfPiRest;

  const double index = nearestWhole(reduced.high * angleSteps);
  Direction coarse = directions[static_cast<int>(std::abs(index))];
  if (index < 0)
    coarse.sin = -coarse.sin;
  for (auto turns = static_cast<std::int64_t>(quarters) & 3; turns > 0; --turns)
    coarse = turnedLeft(coarse);
  return {coarse, directionOfSmall(exactSum(reduced.high - index / angleSteps, reduced.low))};
}

/// For x from 0 to 1.
Wide wideAtan(Wide x) {
  const double index = nearestWhole(x.high * angleSteps);
  const double point = index / angleSteps;
  const Wide t = (x - point) / (1 + x * point);
  const double z = t.high * t.high;
  const double tail = -t.high * z * (1. / 3 - z * (1. / 5 - z * (1. / 7 - z * (1. / 9))));
  return arctangents[static_cast<int>(index)] + Wide(t.high, t.low + tail);
}

} // namespace

double sin(double angle) {
  if (!std::isfinite(angle))
    return NAN;
  return std::abs(angle) < tiny ? angle : split(angle).sin().high;
}

double cos(double angle) {
  return std::isfinite(angle) ? split(angle).cos().high : NAN;
}

double tan(double angle) {
  if (!std::isfinite(angle))
    return NAN;
  if (std::abs(angle) < tiny)
    return angle;
  const SplitAngle parts = split(angle);
  return (parts.sin() / parts.cos()).high;
}

double atan(double x) {
  const double magnitude = std::abs(x);
  if (magnitude < tiny || std::isnan(x))
    return x;
  if (magnitude <= 1)
    return std::copysign(wideAtan(magnitude).high, x);
  const Wide complement = magnitude > 1 / tiny ? 1 / magnitude : wideAtan(Wide(1) / magnitude);
  return std::copysign((halfPi - complement).high, x);
}

} // namespace gpssc::runtime::maths
