// The run options on a command line.
#pragma once

#include "runtime/control/run_options.h"

namespace CLI {
class App;
} // namespace CLI

namespace gpssc::runtime {

void addRunOptions(CLI::App& app, RunOptions& options);

/// The arguments that give a built executable the same options.
std::vector<std::string> toArguments(const RunOptions& options);

/// The status to exit with, if the command line was bad or only asked for help.
std::optional<ExitStatus> parseCommandLine(CLI::App& app, int argc, char** argv);

} // namespace gpssc::runtime
