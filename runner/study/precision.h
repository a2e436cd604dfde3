// How narrow --precision wants a figure's interval.
#pragma once

#include "runner/study/figure_name.h"

namespace gpssc::runtime {

class Precision {
public:
  /// FIGURE=WIDTH. A width is a half-width, perhaps in percent of the mean. Throws UsageError.
  Precision(const Program& program, const std::string& text);

  bool isNarrowEnough(const Estimate& estimate) const;
  /// The replications that it takes to trust an interval. At the cap no luck of stopping can bias
  /// it, so fewer will do.
  static std::int64_t leastCount(const Estimate& estimate, bool isAtCap);

  FigureName figure;
  std::string width; ///< As it was written.

private:
  double halfWidth_ = 0;
  bool isRelative_ = false;
};

} // namespace gpssc::runtime
