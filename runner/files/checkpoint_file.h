// The envelope of a checkpoint: what it is of, and whether it is whole.
//
// The file is a line that names the format and its version, an archive, and a line with the CRC-32
// of all that. The archive holds a digest of the model, the options that decide the results, the
// state of the run or the study, and that of any search for a warm-up.
#pragma once

#include "support/program.h"

#include <optional>
#include <string>
#include <vector>

namespace gpssc::runtime {

/// Of the model's text, settings and plots.
std::uint32_t digestOf(const Program& program);

/// Each function throws UsageError.
class CheckpointFile {
public:
  /// `options` are as they would be typed.
  CheckpointFile(const Program& program, std::vector<std::string> options, std::string pilot);

  struct States {
    std::string own; ///< Empty while the warm-up is sought.
    std::string pilot;
  };
  /// The file must be of this model and these options.
  States load(const std::string& path) const;

  /// Atomically.
  void save(const std::string& path, const std::string& state, bool isFinished) const;

  /// Refuses a file that holds unfinished work, or is no checkpoint.
  static void checkReplaceable(const std::string& path);

private:
  std::uint32_t digest_;
  std::vector<std::string> options_;
  std::string pilot_;
};

} // namespace gpssc::runtime
