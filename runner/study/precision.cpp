#include "runner/study/precision.h"

#include "support/text.h"
#include "support/usage_error.h"

#include <algorithm>
#include <cmath>

namespace gpssc::runtime {
Precision::Precision(const Program& program, const std::string& text)
    : figure(program, "--precision", text.substr(0, text.find('='))),
      width(text.find('=') != text.npos ? text.substr(text.find('=') + 1) : ""),
      isRelative_(width.ends_with('%')) {
  const std::optional<double> number =
      readNumber(width.substr(0, width.size() - (isRelative_ ? 1 : 0)));
  if (!number || *number <= 0)
    throw UsageError("--precision needs a figure and a half-width, as in 'QT$Line=2%' or "
                     "'QT$Line=0.1', not '" +
                     text + "'");
  halfWidth_ = isRelative_ ? *number / 100 : *number;
}

// A skewed figure's interval is narrow just when its rare values have yet to come, so to stop at
// the first narrow one is to be wrong. The least count therefore grows with the skewness, up to a
// bound, or that too would choose the luckless samples. A figure that has not varied is the most
// skewed of all.
std::int64_t Precision::leastCount(const Estimate& estimate, bool isAtCap) {
  constexpr double mostSkew = 30;
  const double skew =
      estimate.deviation > 0 ? std::min(estimate.skewness * estimate.skewness, mostSkew) : mostSkew;
  const auto [ifSymmetric, perSkew] = isAtCap ? std::pair(20, 9) : std::pair(200, 100);
  return ifSymmetric + static_cast<std::int64_t>(std::ceil(perSkew * skew));
}

bool Precision::isNarrowEnough(const Estimate& estimate) const {
  const double allowed = isRelative_ ? halfWidth_ * std::abs(estimate.value.mean) : halfWidth_;
  return allowed > 0 && estimate.value.halfWidth <= allowed;
}

} // namespace gpssc::runtime
