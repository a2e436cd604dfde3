// gpssc compare: runs a model on both engines, and says whether they agree and which is quicker.
#include "frontend/model/program_tables.h"
#include "interpreter/interpreter.h"
#include "runner/hosting/limits.h"
#include "runner/launch/launch.h"
#include "support/files.h"
#include "tools/gpssc/native/compile.h"

#include <fmt/format.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Program.h>
#include <unistd.h>

namespace gpssc::driver {
namespace {

using runtime::Stopwatch;

constexpr double secondsOfRounds = 1;
constexpr std::size_t mostRounds = 21;

struct Outcome {
  int status;
  double seconds;
  std::string output;
  std::int64_t blockEntries = 0;
};

/// It has no name, so nothing is left behind if the comparison is interrupted.
class OutputFile {
public:
  OutputFile() {
    if (file_ == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
  }

  std::FILE* get() const { return file_.get(); }
  /// It also works in a child process.
  std::string path() const { return "/proc/self/fd/" + std::to_string(fileno(get())); }
  std::string contents() const {
    return readFile(path(), std::numeric_limits<std::size_t>::max() / 2);
  }

private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

/// It saves no data stream, so that the other engine finds the same files.
Outcome runInterpreted(const frontend::Model& model, RunOptions options) {
  options.savesFiles = false;
  const OutputFile output;
  const Stopwatch stopwatch;
  const frontend::ProgramTables tables(model);
  interpreter::Interpreter engine(model);
  const runtime::LaunchResult result = launch(tables.program(), engine, options, output.get());
  return {result.status, stopwatch.seconds(), output.contents(), result.blockEntries};
}

/// What it has to say on standard error has been said once already.
Outcome repeatInterpreted(const frontend::Model& model, const RunOptions& options) {
  const int errors = dup(STDERR_FILENO);
  const OutputFile unread;
  dup2(fileno(unread.get()), STDERR_FILENO);
  const auto restore = llvm::make_scope_exit([&] {
    dup2(errors, STDERR_FILENO);
    close(errors);
  });
  return runInterpreted(model, options);
}

Outcome runCompiled(const codegen::Executable& executable, const RunOptions& options) {
  const OutputFile output;
  const std::string file = output.path();
  std::vector<llvm::StringRef> arguments = {"gpssc"};
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());
  const Stopwatch stopwatch;
  // The interpreter has already said whatever there is to say on standard error.
  const int status = llvm::sys::ExecuteAndWait(executable.path(), arguments, std::nullopt,
                                               {llvm::StringRef(), file, llvm::StringRef()});
  return {status, stopwatch.seconds(), output.contents()};
}

void printAgreement(const Outcome& interpreted, const Outcome& compiled) {
  if (interpreted.status != compiled.status) {
    fmt::print("reports      DIFFER: exit status {} interpreted, {} compiled\n", interpreted.status,
               compiled.status);
  } else if (interpreted.output != compiled.output) {
    const auto same = std::ranges::mismatch(interpreted.output, compiled.output).in1;
    fmt::print("reports      DIFFER, from line {}\n",
               std::count(interpreted.output.begin(), same, '\n') + 1);
  } else {
    fmt::print("reports      identical{}\n", compiled.status != 0 ? ", up to an error stop" : "");
  }
}

/// The times of one engine's rounds.
struct Timing {
  void add(double seconds) { sorted.insert(std::ranges::upper_bound(sorted, seconds), seconds); }
  double median() const { return sorted[sorted.size() / 2]; }
  /// Between the quartiles, as a share of the median.
  double spread() const {
    return (sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4]) / median();
  }

  std::vector<double> sorted;
};

void printRounds(const Timing& interpreted, const Timing& compiled) {
  const double spread = std::max(interpreted.spread(), compiled.spread());
  if (interpreted.sorted.size() == 1)
    fmt::print("rounds       1, so the noise is not known\n");
  else
    fmt::print("rounds       {}, whose times spread by {:.0f}%{}\n", interpreted.sorted.size(),
               100 * spread, spread > 0.1 ? ": NOISY, so trust only a large difference" : "");
}

void printSpeeds(std::int64_t blockEntries, double interpreted, double compiled,
                 double buildSeconds) {
  const auto entries = static_cast<double>(blockEntries);
  fmt::print("run length   {} block entries\n", blockEntries);
  fmt::print("build        {:.3f} s\n", buildSeconds);
  for (const auto& [name, seconds] :
       {std::pair("interpreted", interpreted), std::pair("compiled", compiled)})
    fmt::print("{:12} {:.3f} s, {:.1f} million block entries a second\n", name, seconds,
               entries / seconds / 1e6);
  fmt::print("speed-up     {:.2f}\n", interpreted / compiled);

  constexpr double shortestMeasurable = 0.02;
  const double saved = interpreted - compiled;
  if (interpreted < shortestMeasurable)
    fmt::print("break-even   not known: the run is too short to time; try a larger --start\n");
  else if (saved <= 0)
    fmt::print("break-even   never: compiling saves no time on this run\n");
  else
    fmt::print("break-even   {:.1f} million block entries, {:.3g} times this run\n",
               entries * buildSeconds / saved / 1e6, buildSeconds / saved);
}

} // namespace

ExitStatus compare(const ModelOptions& source, const RunOptions& options) {
  const auto translation = translateAloud(source);
  if (translation->diagnostics.hasErrors())
    return runtime::NotTranslated;
  const Outcome interpreted = runInterpreted(translation->model, options);
  if (interpreted.status == runtime::Interrupted)
    return runtime::Interrupted;

  const Stopwatch stopwatch;
  const codegen::Executable executable = buildUnlessInterrupted(
      translation->model, codegen::Target::Standalone, codegen::Caching::Bypass);
  const double buildSeconds = stopwatch.seconds();
  const Outcome compiled = runCompiled(executable, options);

  printAgreement(interpreted, compiled);
  if (interpreted.status != runtime::Done || compiled.status != runtime::Done)
    return runtime::Stopped;
  // A run that saves files would change the next one's input.
  const std::size_t rounds = translation->model.writtenStreams.empty() ? mostRounds : 1;
  Timing ofInterpreted{{interpreted.seconds}};
  Timing ofCompiled{{compiled.seconds}};
  for (double spent = interpreted.seconds;
       ofCompiled.sorted.size() < rounds &&
       (spent < secondsOfRounds ||
        (ofCompiled.sorted.size() < 3 && spent < 10 * secondsOfRounds));) {
    const Outcome first = repeatInterpreted(translation->model, options);
    if (first.status == runtime::Interrupted || runtime::isStopRequested())
      return runtime::Interrupted;
    spent += first.seconds;
    ofInterpreted.add(first.seconds);
    ofCompiled.add(runCompiled(executable, options).seconds);
  }
  printSpeeds(interpreted.blockEntries, ofInterpreted.median(), ofCompiled.median(), buildSeconds);
  printRounds(ofInterpreted, ofCompiled);
  return interpreted.output == compiled.output ? runtime::Done : runtime::Stopped;
}

} // namespace gpssc::driver
