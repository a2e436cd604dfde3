// How narrow --precision wants a figure's interval.
#pragma once

#include "runtime/core/program.h"
#include "runtime/report/estimate.h"

namespace gpssc::runtime {

class Precision {
public:
  /// With fewer, an interval is too often narrow by chance.
  static constexpr std::int64_t leastReplications = 20;

  /// FIGURE=WIDTH. A figure is an SNA, a name, or SECTION.ENTITY.NAME, and a width is a half-width,
  /// perhaps in percent of the mean. Throws UsageError.
  Precision(const Program& program, const std::string& text);

  /// The figure may be in any report.
  bool isOf(const FigureKey& key) const;
  bool isMetBy(const Estimate& estimate) const;

  /// As they were written.
  const std::string& figure() const { return figure_; }
  const std::string& width() const { return width_; }

  /// Where no replication has had the figure.
  [[noreturn]] void refuse(const std::vector<FigureKey>& known) const;

private:
  void parseFigure(const Program& program);

  std::string figure_;
  std::string width_;
  FigureKey key_;
  double halfWidth_ = 0;
  bool isRelative_ = false;
};

} // namespace gpssc::runtime
