// gpssc run, and its choice of an engine.
#include "codegen/background_build.h"
#include "frontend/model/program_tables.h"
#include "interpreter/interpreter.h"
#include "runner/hosting/limits.h"
#include "runner/launch/launch.h"
#include "tools/gpssc/commands.h"

#include <fmt/format.h>

namespace gpssc::driver {
namespace {

class Run {
public:
  Run(const frontend::Model& model, RunOptions options)
      : model_(model), tables_(model), options_(std::move(options)) {
    options_.arguments.push_back("--invoked-as=" + options_.command);
  }

  runtime::LaunchResult interpret() {
    interpreter::Interpreter engine(model_);
    return launch(tables_.program(), engine, options_, stdout);
  }

  [[noreturn]] void compile() {
    // A mistake should not have to wait for a build.
    checkOptions(tables_.program(), options_);
    buildUnlessInterrupted(model_, codegen::Target::Standalone, codegen::Caching::Use)
        .become("gpssc", options_.arguments);
  }

  ExitStatus choose() {
    try {
      if (const std::optional<codegen::Executable> cached = codegen::findCached(model_)) {
        checkOptions(tables_.program(), options_);
        cached->become("gpssc", options_.arguments);
      }
      // The state of an experiment is on the stack, and cannot be handed over.
      if (tables_.program().conducts)
        compile();
    } catch (const codegen::BuildError&) {
      return interpret().status;
    }
    return interpretUntilBuilt();
  }

private:
  ExitStatus interpretUntilBuilt() {
    const runtime::Stopwatch stopwatch;
    codegen::BackgroundBuild build(model_);
    options_.isSuccessorReady = [&] { return build.isReady(); };
    runtime::LaunchResult result = interpret();
    if (result.handover.empty())
      return result.status;

    if (std::optional<double>& limit = options_.timeLimitSeconds) {
      limit = std::max(*limit - stopwatch.seconds(), 0.001);
      options_.arguments.push_back(fmt::format("--time-limit={:.3f}s", *limit));
    }
    try {
      if (const codegen::MemoryFile state; state.write(result.handover)) {
        options_.arguments.push_back("--take-over=" + state.path());
        build.take().become("gpssc", options_.arguments);
      }
    } catch (const std::system_error& error) {
      std::fputs(("note: " + std::string(error.what()) + ", so the interpreter goes on\n").c_str(),
                 stderr);
    }
    options_.handover = std::move(result.handover);
    options_.isSuccessorReady = [] { return false; };
    return interpret().status;
  }

  const frontend::Model& model_;
  const frontend::ProgramTables tables_;
  RunOptions options_;
};

} // namespace

ExitStatus run(const ModelOptions& source, RunOptions options, const std::string& engine) {
  const auto translation = translateAloud(source);
  if (translation->diagnostics.hasErrors())
    return runtime::NotTranslated;
  Run running(translation->model, std::move(options));
  if (engine == "compiled")
    running.compile();
  return engine == "interpreted" ? running.interpret().status : running.choose();
}

} // namespace gpssc::driver
