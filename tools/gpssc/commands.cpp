#include "tools/gpssc/commands.h"

#include "codegen/build.h"
#include "codegen/emit.h"
#include "frontend/model/print.h"
#include "interpreter/interpreter.h"
#include "interpreter/program_tables.h"
#include "runtime/control/command_line.h"
#include "runtime/control/process.h"

#include <algorithm>
#include <iostream>

#include <unistd.h>

namespace gpssc::driver {
namespace {

namespace fs = std::filesystem;

void print(const std::string& text) {
  if (!(std::cout << text << std::flush))
    throw runtime::UsageError("cannot write to standard output");
}

/// The model's name without its extension, in the working directory.
fs::path defaultOutput(const fs::path& model) {
  return model.has_extension() ? model.stem() : fs::path(model.filename().string() + ".out");
}

} // namespace

void printError(const std::string& message) {
  std::cerr << "gpssc: error: " << message << '\n';
}

std::unique_ptr<frontend::Translation> translateAloud(const ModelOptions& source) {
  auto translation = frontend::translate(source);
  const bool inColour = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  std::cerr << translation->diagnostics.render(translation->model.sources, inColour);
  return translation;
}

ExitStatus run(const ModelOptions& source, const RunOptions& options, bool interpreted) {
  const auto translation = translateAloud(source);
  if (translation->diagnostics.hasErrors())
    return runtime::NotTranslated;
  const frontend::Model& model = translation->model;
  const interpreter::ProgramTables tables(model);
  if (interpreted) {
    interpreter::Interpreter engine(model);
    return runtime::runProgram(tables.program(), engine, options, stdout).status;
  }
  runtime::applyOptions(tables.program(),
                        options); // A mistake should not have to wait for a build.
  codegen::build(model, codegen::Caching::Use).become("gpssc", runtime::toArguments(options));
}

ExitStatus build(const ModelOptions& source, const std::string& output) {
  const auto translation = translateAloud(source);
  if (translation->diagnostics.hasErrors())
    return runtime::NotTranslated;
  const fs::path destination = output.empty() ? defaultOutput(source.path) : fs::path(output);
  std::error_code missing;
  for (const frontend::SourceFile& file : translation->model.sources.files())
    if (fs::equivalent(file.name(), destination, missing))
      throw runtime::UsageError(
          "the executable would overwrite the model; give another name with -o");

  const codegen::Executable executable = codegen::build(translation->model, codegen::Caching::Use);
  try {
    executable.saveAs(destination);
  } catch (const std::system_error& error) {
    throw runtime::UsageError("cannot write " + destination.string() + ": " +
                              error.code().message());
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
  source.lint = true;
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
