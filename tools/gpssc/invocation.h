// The gpssc command line.
#pragma once

#include "tools/gpssc/commands.h"

namespace gpssc::driver {

struct Invocation {
  std::string command;
  ModelOptions source;
  RunOptions run;
  BuildOptions build;
  std::vector<std::string> paths;
  std::string engine = "auto";
  std::string stage = "cpp";
};

/// The status to exit with, if the line was bad or only asked for help. Throws UsageError.
std::optional<ExitStatus> parse(const std::vector<std::string>& line, Invocation& invocation);

/// It reports any error itself.
ExitStatus perform(const std::vector<std::string>& line, Invocation invocation = {});

} // namespace gpssc::driver
