// The run options on a command line.
#pragma once

#include "runner/run_options.h"
#include "support/program.h"

namespace CLI {
class App;
} // namespace CLI

namespace gpssc::runtime {

class Cluster;
class Engine;

/// Each set includes those before it.
enum class OptionSet : std::uint8_t { Setup, Study, All };

void addRunOptions(CLI::App& app, RunOptions& options, OptionSet set);

void addNoWarn(CLI::App& app, std::set<Problem>& silenced, const std::string& group);

/// For an option that belongs elsewhere. It is left out of the help.
void refuseOption(CLI::App& app, const std::string& name, const std::string& reason);

/// parseCommandLine() reads the file.
void addOptionsFile(CLI::App& app, const std::string& group);

/// The status to exit with, if the command line was bad or only asked for help.
std::optional<ExitStatus> parseCommandLine(CLI::App& app, const std::vector<std::string>& line);

/// All that a built executable does.
ExitStatus runExecutable(const std::vector<std::string>& line, const Program& program,
                         Engine& engine, Owned<Cluster> (*joinCluster)() = nullptr);

} // namespace gpssc::runtime
