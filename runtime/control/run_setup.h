// What decides one run of a model's commands, and how such a run can end.
#pragma once

#include "runtime/random/randomness.h"

#include <optional>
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
  bool defersFiles = false; ///< What data streams would save stays in memory, for the host.
  bool samplesPlots = false;
  bool countsJumps = false;
  bool holdsAtStart = false;
};

enum class Cause : std::uint8_t { Finished, Error, Interrupt, TimeLimit, Memory, Held };

/// Ends a run from outside the model.
struct Halt {
  Cause cause;
};

struct Ending {
  Cause cause = Cause::Finished;
  std::string message = {};     ///< Of an error, without its place.
  std::string explanation = {}; ///< Whole lines, for standard error.
  std::int64_t population = 0;  ///< The number of transactions, when memory ran out.
};

} // namespace gpssc::runtime
