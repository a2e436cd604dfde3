// The run options on a command line.
#pragma once

#include "runner/run_options.h"

namespace CLI {
class App;
} // namespace CLI

namespace gpssc::runtime {

/// Each set includes those before it.
enum class OptionSet : std::uint8_t { Setup, Study, All };

void addRunOptions(CLI::App& app, RunOptions& options, OptionSet set);

void addNoWarn(CLI::App& app, std::set<Problem>& silenced, const std::string& group);

/// For an option that belongs elsewhere. It is left out of the help.
void refuseOption(CLI::App& app, const std::string& name, const std::string& reason);

/// parseCommandLine() reads the file.
void addOptionsFile(CLI::App& app, const std::string& group);

/// The status to exit with, if the command line was bad or only asked for help.
std::optional<ExitStatus> parseCommandLine(CLI::App& app, int argc, char** argv);

} // namespace gpssc::runtime
