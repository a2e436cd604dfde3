// What decides one run of a model's commands.
#pragma once

#include "runtime/random/randomness.h"
#include "session/ending.h"
#include "support/problems.h"

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace gpssc::runtime {

struct RunSetup {
  static constexpr std::int64_t defaultStallLimit = 500'000'000;

  std::optional<std::int64_t> start;
  std::vector<std::string> definitions; ///< Each NAME=VALUE.
  RandomSetup random;
  std::optional<double> warmup;
  std::int64_t batches = 0;
  std::int64_t stallLimit = defaultStallLimit;
  std::int64_t movesBetweenPolls = 1024; ///< A power of two.
  std::string dataDirectory = ".";
  std::string modelFolder = "."; ///< Where an input is looked for next.
  bool defersFiles = false;      ///< What data streams would save stays in memory, for the host.
  std::vector<std::filesystem::path>
      reservedFiles; ///< Of the results, which no data stream may open.
  std::set<Problem> silenced;
  bool listsMatrices = false; ///< Unless they are very large, even if the model's settings do not.
  bool samplesPlots = false;
  bool countsJumps = false;

  /// A number or a text, for the head of the results.
  struct Fact {
    const char* name;
    double number;
    std::optional<std::string> text;
  };
  std::vector<Fact> facts() const;
};

} // namespace gpssc::runtime
