#include "tools/gpssc/commands.h"

#include "debugger/debugger.h"
#include "frontend/model/print.h"
#include "runner/files/output.h"
#include "runner/formats/escaping.h"
#include "runner/hosting/limits.h"

#include <algorithm>
#include <fstream>
#include <iostream>

#include <unistd.h>

namespace gpssc::driver {
namespace {

namespace fs = std::filesystem;

bool isExecutable(const fs::path& file) {
  std::string magic(4, '\0');
  std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic));
  return magic == "\177ELF";
}

/// The model's name without its extension, in the working directory.
fs::path defaultOutput(const fs::path& model) {
  fs::path name =
      model.has_extension() ? model.stem() : fs::path(model.filename().string() + ".out");
  if (fs::is_regular_file(name) && !isExecutable(name))
    throw UsageError("the executable would overwrite " + name.string() + "; give a name with -o");
  return name;
}

} // namespace

void print(const std::string& text) {
  if (!(std::cout << text << std::flush))
    throw UsageError("cannot write to standard output");
}

void printError(const std::string& message) {
  std::cerr << "gpssc: error: " << message << '\n';
}

std::unique_ptr<frontend::Translation> translateAloud(const ModelOptions& source) {
  auto translation = frontend::translate(source);
  const bool inColour = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  std::cerr << translation->diagnostics.render(translation->model.sources, inColour);
  return translation;
}

std::string commandToRun(const std::string& driver, const ModelOptions& source) {
  using runtime::shellWord;
  std::string command = shellWord(driver) + " run " + shellWord(source.path);
  for (const std::string& statement : source.statements)
    command += " -c " + shellWord(statement);
  for (const std::string& setting : source.settings)
    command += " --set " + shellWord(setting);
  return command + (source.encoding.empty() ? "" : " --encoding " + shellWord(source.encoding));
}

codegen::Executable buildUnlessInterrupted(const frontend::Model& model, codegen::Target target,
                                           codegen::Caching caching) {
  const runtime::Limits limits({});
  const auto checkInterrupt = [&] {
    if (limits.reached() == runtime::Cause::Interrupt)
      throw runtime::Halt{runtime::Cause::Interrupt};
  };
  try {
    codegen::Executable executable = codegen::build(model, target, caching);
    checkInterrupt();
    return executable;
  } catch (const codegen::BuildError&) {
    checkInterrupt();
    throw;
  }
}

ExitStatus debug(ModelOptions source, const RunOptions& options) {
  source.specialize = false;
  const auto translation = translateAloud(source);
  if (translation->diagnostics.hasErrors())
    return runtime::NotTranslated;
  return debugger::debug(translation->model, source, options);
}

ExitStatus build(const ModelOptions& source, const std::string& output, bool withMpi) {
  const auto translation = translateAloud(source);
  if (translation->diagnostics.hasErrors())
    return runtime::NotTranslated;
  const fs::path destination = output.empty() ? defaultOutput(source.path) : fs::path(output);
  std::error_code missing;
  for (const frontend::SourceFile& file : translation->model.sources.files())
    if (fs::equivalent(file.name(), destination, missing))
      throw UsageError("the executable would overwrite the model; give another name with -o");
  runtime::checkIsNoModel("-o", destination);

  const codegen::Executable executable = buildUnlessInterrupted(
      translation->model, withMpi ? codegen::Target::Mpi : codegen::Target::Standalone,
      codegen::Caching::Use);
  try {
    executable.saveAs(destination);
  } catch (const std::system_error& error) {
    throw UsageError("cannot write " + destination.string() + ": " + error.code().message());
  }
  return runtime::Done;
}

ExitStatus emit(const ModelOptions& source, const std::string& stage) {
  const auto translation = translateAloud(source);
  // The text is of most use when it does not translate.
  if (stage == "text")
    print(translation->model.sources[0].text());
  if (translation->diagnostics.hasErrors())
    return runtime::NotTranslated;
  if (stage == "ast")
    print(frontend::ast::print(translation->syntax));
  else if (stage == "model")
    print(frontend::print(translation->model));
  else if (stage == "cpp")
    print(codegen::emit(translation->model));
  return runtime::Done;
}

ExitStatus check(ModelOptions source, const std::vector<std::string>& paths) {
  ExitStatus worst = runtime::Done;
  for (const std::string& path : paths) {
    source.path = path;
    try {
      if (translateAloud(source)->diagnostics.hasErrors())
        worst = std::max(worst, runtime::NotTranslated);
    } catch (const frontend::InputError& error) {
      printError(error.what());
      worst = runtime::BadUsage;
    }
  }
  return worst;
}

} // namespace gpssc::driver
