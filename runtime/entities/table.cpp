#include "runtime/entities/table.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gpssc::runtime {

/// A value on a class limit belongs to the lower class.
inline std::size_t Table::classOf(double value) const {
  // No branch here depends on the value, as a mispredicted one would cost more than all the rest.
  const auto lastClass = static_cast<double>(static_cast<std::int64_t>(frequencies.size()) - 1);
  const double exact = (value - firstLimit) / width;
  const double bounded = exact < lastClass ? exact : lastClass;
  const double position = bounded > 0 ? bounded : 0;
  const auto below = static_cast<std::int64_t>(position);
  const double excess = position - static_cast<double>(below);
  // One comparison of bits asks whether the excess is above 0, but only by rounding.
  if (std::bit_cast<std::uint64_t>(excess * width) - 1 <
          std::bit_cast<std::uint64_t>(0x1p-51 * (std::abs(value) + std::abs(firstLimit))) &&
      hasDecimalLimits()) [[unlikely]]
    return static_cast<std::size_t>(below);
  return static_cast<std::size_t>(below) + static_cast<std::size_t>(excess > 0);
}

/// Decimal limits are not exact in binary: (0.4 - 0.1) / 0.1 is a little over 3.
[[gnu::noinline]] bool Table::hasDecimalLimits() const {
  return width != std::trunc(width) || firstLimit != std::trunc(firstLimit);
}

void Table::record(double value, std::int64_t weight) {
  if (!std::isfinite(value))
    failOverflow();
  if (weight < 0)
    fail("a weight in {} cannot be negative, but it is {}", about(*this), weight);
  if (weight >= (std::int64_t{1} << 62) - count)
    fail("the count of {} is too large", about(*this));
  frequencies[classOf(value)] += weight;

  if (count == 0)
    firstValue_ = value;
  count += weight;
  const auto times = static_cast<double>(weight);
  const double offset = value - firstValue_;
  recent_.values += value * times;
  recent_.offsets += offset * times;
  recent_.squares += offset * offset * times;
}

Table::Sums Table::total() const {
  return {settled_.values + recent_.values, settled_.offsets + recent_.offsets,
          settled_.squares + recent_.squares};
}

double Table::mean() const {
  return ratio(total().values, static_cast<double>(count));
}

double Table::deviation() const {
  const Sums sums = total();
  const auto n = static_cast<double>(count);
  return std::sqrt(
      std::max(0.0, ratio(sums.squares - ratio(sums.offsets * sums.offsets, n), n - 1)));
}

void Table::reset() {
  frequencies.reset(frequencies.size());
  count = 0;
  recent_ = settled_ = {};
}

void Table::settle() {
  settled_ = total();
  recent_ = {};
}

} // namespace gpssc::runtime
