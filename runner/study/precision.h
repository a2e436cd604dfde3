// How narrow --precision wants a figure's interval.
#pragma once

#include "session/report/estimate.h"
#include "support/program.h"

namespace gpssc::runtime {

class Precision {
public:
  /// FIGURE=WIDTH. A figure is an SNA, a name, or SECTION.ENTITY.NAME, and a width is a half-width,
  /// perhaps in percent of the mean. Throws UsageError.
  Precision(const Program& program, const std::string& text);

  /// The figure may be in any report.
  bool isOf(const FigureKey& key) const;
  bool isNarrowEnough(const Estimate& estimate) const;
  /// The replications that it takes to trust an interval. At the cap no luck of stopping can bias
  /// it, so fewer will do.
  static std::int64_t leastCount(const Estimate& estimate, bool isAtCap);

  /// As they were written.
  const std::string& figure() const { return figure_; }
  const std::string& width() const { return width_; }

  /// Where no replication has had the figure. Throws UsageError unless a later one could.
  void checkPossible(const std::vector<FigureKey>& known) const;

private:
  void parseFigure(const Program& program);
  void findEntity(const Program& program);

  std::string figure_;
  std::string width_;
  FigureKey key_;
  double halfWidth_ = 0;
  bool isRelative_ = false;
  bool mayAppearLate_ = false;
};

} // namespace gpssc::runtime
