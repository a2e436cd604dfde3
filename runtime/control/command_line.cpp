#include "runtime/control/command_line.h"

#include "runtime/control/executable.h"
#include "runtime/control/process.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace gpssc::runtime {
namespace {

/// CLI11 would read a leading zero as octal, and let a number that is too large wrap round.
std::int64_t parseCount(const std::string& option, const std::string& text) {
  std::int64_t count = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, count);
  if (error != std::errc() || end != last || count <= 0)
    throw CLI::ValidationError(option, "'" + text + "' is not a positive whole number");
  return count;
}

} // namespace

void addRunOptions(CLI::App& app, RunOptions& options) {
  const std::string group = "Run options";
  app.add_option_function<std::string>(
         "--start", [&](const std::string& text) { options.start = parseCount("--start", text); },
         "The termination count: supplies a missing START, or replaces the count of the only one")
      ->type_name("N")
      ->group(group);
  app.add_option_function<std::string>(
         "-D", [&](const std::string& text) { options.definitions.push_back(text); },
         "Overrides an EQU, an INITIAL savevalue or a STORAGE capacity; may be repeated")
      ->type_name("NAME=VALUE")
      ->trigger_on_parse()
      ->group(group);
  app.add_option("--data-dir", options.dataDirectory,
                 "Where data streams may read and write; the working directory by default")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""))
      ->group(group);
}

std::vector<std::string> toArguments(const RunOptions& options) {
  std::vector<std::string> arguments = {"--data-dir=" + options.dataDirectory};
  if (options.start)
    arguments.push_back("--start=" + std::to_string(*options.start));
  for (const std::string& definition : options.definitions)
    arguments.push_back("-D" + definition);
  return arguments;
}

std::optional<ExitStatus> parseCommandLine(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Done : BadUsage;
  }
}

int executableMain(int argc, char** argv, const Program& program, Engine& engine) {
  CLI::App app(std::string("Runs the GPSS model ") + program.title + " and prints its report.");
  RunOptions options;
  addRunOptions(app, options);
  if (const auto status = parseCommandLine(app, argc, argv))
    return *status;
  handleInterrupts();
  try {
    return runProgram(program, engine, options, stdout).status;
  } catch (const UsageError& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return BadUsage;
  }
}

} // namespace gpssc::runtime
