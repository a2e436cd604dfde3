// The gpssc command line.
#include "runtime/control/command_line.h"
#include "runtime/control/process.h"
#include "tools/gpssc/commands.h"

#include <CLI/CLI.hpp>

namespace gpssc::driver {
namespace {

struct Invocation {
  ModelOptions source;
  RunOptions run;
  std::vector<std::string> paths;
  std::string engine = "compiled";
  std::string stage = "cpp";
  std::string output;
};

/// Each use takes one value, so that the model's name may follow.
void addRepeatable(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                   const std::string& valueName, const std::string& description) {
  command
      .add_option_function<std::string>(
          name, [&values](const std::string& value) { values.push_back(value); }, description)
      ->type_name(valueName)
      ->trigger_on_parse()
      ->group("Model options");
}

CLI::App& addCommand(CLI::App& app, const std::string& name, const std::string& description,
                     Invocation& invocation) {
  CLI::App& command = *app.add_subcommand(name, description);
  ModelOptions& source = invocation.source;
  const std::string model = "Plain text, RTF, or a file that GPSS World saved";
  (name == "check" ? command.add_option("MODEL", invocation.paths, model)
                   : command.add_option("MODEL", source.path, model))
      ->required()
      ->type_name("");
  addRepeatable(command, "-c", source.statements, "STATEMENT",
                "Adds a line to the end of the model; may be repeated");
  addRepeatable(command, "--set", source.settings, "NAME=VALUE",
                "A model setting: tie-stream, generate-stream, advance-stream or transfer-stream "
                "to a number; star-multiplies, six-places or matrices to on or off");
  command.add_option("--encoding", source.encoding, "Overrides the detected character set")
      ->type_name("NAME")
      ->group("Model options");
  command
      .add_flag_callback(
          "--no-specialize", [&source] { source.specialize = false; },
          "Runs no analysis, and keeps to the general path")
      ->group("Model options");
  return command;
}

void define(CLI::App& app, Invocation& invocation) {
  app.set_version_flag("--version", "gpssc " GPSSC_VERSION);
  app.require_subcommand(1);

  CLI::App& run = addCommand(app, "run", "Runs a model and prints its report", invocation);
  runtime::addRunOptions(run, invocation.run);
  run.add_option("--engine", invocation.engine, "The compiled engine is the default")
      ->check(CLI::IsMember({"compiled", "interpreted"}));

  CLI::App& build = addCommand(app, "build", "Builds a standalone executable", invocation);
  build.add_option("-o", invocation.output, "Its name; by default the model's, with no extension")
      ->type_name("EXE");

  CLI::App& emit = addCommand(app, "emit", "Prints a stage of the translation", invocation);
  emit.add_option("--stage", invocation.stage, "The generated C++ is the default")
      ->check(CLI::IsMember({"text", "ast", "model", "cpp"}));

  CLI::App& check = addCommand(app, "check", "Reports errors and likely mistakes", invocation);

  for (CLI::App* command : {&build, &emit, &check})
    command->add_option("--data-dir", invocation.run.dataDirectory, "Another place to INCLUDE from")
        ->type_name("DIR")
        ->check(CLI::ExistingDirectory.description(""));

  runtime::addRunOptions(
      addCommand(app, "compare", "Runs both engines, and compares reports and times", invocation),
      invocation.run);
}

ExitStatus perform(const std::string& command, Invocation& invocation) {
  ModelOptions& source = invocation.source;
  source.dataDirectory = invocation.run.dataDirectory;
  if (command == "run")
    return run(source, invocation.run, invocation.engine == "interpreted");
  if (command == "build")
    return build(source, invocation.output);
  if (command == "emit")
    return emit(source, invocation.stage);
  if (command == "check")
    return check(source, invocation.paths);
  return compare(source, invocation.run);
}

} // namespace
} // namespace gpssc::driver

int main(int argc, char** argv) {
  using namespace gpssc;
  try {
    CLI::App app("Compiles GPSS World models to fast standalone executables.", "gpssc");
    driver::Invocation invocation;
    driver::define(app, invocation);
    if (const auto status = runtime::parseCommandLine(app, argc, argv))
      return *status;
    runtime::handleInterrupts();
    return driver::perform(app.get_subcommands().front()->get_name(), invocation);
  } catch (const std::bad_alloc&) {
    driver::printError("out of memory");
  } catch (const std::exception& error) {
    driver::printError(error.what());
  }
  return runtime::BadUsage;
}
