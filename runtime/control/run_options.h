// The options of a run, which the driver and every built executable share.
#pragma once

#include "runtime/core/program.h"

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace gpssc::runtime {

enum ExitStatus : std::uint8_t {
  Done = 0,
  NotTranslated = 1,
  BadUsage = 2,
  Stopped = 3,
  Interrupted = 130,
};

/// Options that do not suit the model, or an environment that does not work.
class UsageError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct RunOptions {
  std::optional<std::int64_t> start;
  std::vector<std::string> definitions; ///< Each NAME=VALUE.
  std::string dataDirectory = ".";
  bool savesFiles = true; ///< Otherwise what data streams write stays in memory.
};

/// The value that -D gives each of the program's tunables, or UNSPECIFIED. Throws UsageError if
/// any option does not suit the program.
std::vector<Value> applyOptions(const Program& program, const RunOptions& options);

} // namespace gpssc::runtime
