// The figures that --only keeps.
#pragma once

#include "session/report/estimate.h"

#include <set>

namespace gpssc::runtime {

class FigureFilter {
public:
  /// Each is SECTION.ENTITY.NAME or its start, with * for any text; an SNA; or an own figure's
  /// name.
  explicit FigureFilter(const std::vector<std::string>& patterns = {});

  bool keepsAll() const { return patterns_.empty(); }
  bool keeps(const FigureKey& key);
  /// A warning for each pattern that has matched nothing.
  std::string describeUnused() const;

  void transfer(Archive& archive) { archive(used_); }

private:
  std::vector<std::pair<std::string, std::string>> patterns_; ///< As written, and in full.
  std::set<std::string> used_;
};

} // namespace gpssc::runtime
