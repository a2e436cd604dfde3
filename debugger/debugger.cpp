#include "debugger/debugger.h"

#include "debugger/line_reader.h"
#include "debugger/views.h"
#include "debugger/watch.h"
#include "interpreter/interpreter.h"
#include "interpreter/late_commands.h"
#include "interpreter/program_tables.h"
#include "runtime/control/session.h"
#include "runtime/diagnosis/messages.h"
#include "runtime/formats/run_writer.h"
#include "runtime/launch/console.h"
#include "runtime/launch/output.h"
#include "runtime/launch/quantities.h"
#include "runtime/launch/threads.h"
#include "runtime/launch/timed_host.h"
#include "runtime/study/plan.h"
#include "support/suggestion.h"
#include "support/text.h"

#include <algorithm>
#include <sstream>

namespace gpssc::debugger {
namespace {

using namespace runtime;

constexpr std::string_view help = R"(Running
  continue            go on until the termination count is used up
  step [N]            go on for N block entries, or one
  until TIME          go on to that model time
  when EXPRESSION     go on until it becomes true, as in: when Q$Line > 5
  stop [XACT],[BLOCK] halt whenever that transaction tries that block; add ,OFF to remove
  start N[,NP]        run for a new termination count
Looking
  chains [all]        the event chains, and who waits at each entity
  xact [N]            one transaction; the last to move by default
  show EXPRESSION     any SNA or expression
  report              the Standard Report
Changing
  reset, clear, and any definition, as in: Clerks STORAGE 3
Ctrl-C halts a run. quit or Ctrl-D leaves.
)";

const std::vector<std::string> ownCommands = {"CHAINS", "HELP", "QUIT", "UNTIL", "WHEN", "XACT"};

/// The debugger's commands and GPSS's.
std::vector<std::string> commandWords() {
  std::vector<std::string> words = ownCommands;
  for (const frontend::Form& form : frontend::allForms())
    if (!form.has(frontend::IsBlock))
      words.emplace_back(form.verb);
  return words;
}

class Debugger final : public TimedHost {
public:
  Debugger(const Program& program, Engine& engine, const RunOptions& options)
      : TimedHost(options), options_(options), plan_(program, options),
        writer_(Format::Text, program, [this](std::string_view text) { print(text); }),
        session_(program, engine, plan_.setupOf(0), *this), sim_(session_.simulation()) {}

  ExitStatus run() {
    std::vector<std::string> words = commandWords();
    for (const NameInfo& name : sim_.program.names)
      words.emplace_back(name.text);
    LineReader reader(std::move(words));
    attempt([&] { session_.performCommands(); });
    if (reader.isTerminal())
      console_.note("Type help for the commands.\n");

    try {
      for (console_.flush(); const auto line = reader.read("(gpssc) "); console_.flush())
        attempt([&] { perform(*line, reader); });
    } catch (const EndOfCommands&) {
      console_.flush();
    }
    // Half a run's changes must not replace a whole file.
    if (sim_.terminationCount <= 0)
      attempt([&] { session_.dataStreams().closeAll(); });
    console_.note(session_.describeOpenFiles());
    if (plan_.setup.defersFiles)
      saveDataFiles(session_.dataStreams().deferredFiles(), plan_.setup.dataDirectory,
                    plan_.fileTagOf(0));
    return hasFailed_ && !reader.isTerminal() ? Stopped : Done;
  }

  void report(const Report& report) override { writer_.report(report); }
  void show(const Value& value) override { writer_.show(value); }
  void note(std::string_view text) override { console_.note(text); }
  void print(std::string_view text) override {
    console_.flush();
    output_.write(text);
    output_.flush();
  }

private:
  /// Whatever goes wrong, the prompt comes back.
  void attempt(const std::function<void()>& work) {
    limits_.emplace(options_);
    forgetCause();
    const Ending ending = session_.attempt([&] {
      try {
        work();
      } catch (const interpreter::Untranslatable& error) {
        complain(error.what());
      } catch (const UsageError& error) {
        complain("error: " + std::string(error.what()) + '\n');
      }
    });
    limits_.reset();
    session_.recover();
    if (ending.cause == Cause::Held)
      console_.note("held before the first START\n");
    else if (ending.cause == Cause::Interrupt)
      console_.note(describeHalt(sim_, "Ctrl-C"));
    else if (ending.cause != Cause::Finished)
      complain(ending.explanation);
  }

  void complain(const std::string& text) {
    hasFailed_ = true;
    console_.note(text);
  }

  void perform(const std::string& line, LineReader& reader) {
    std::istringstream words(line.substr(0, line.find(';')));
    std::string first;
    std::string rest;
    std::getline(words >> first >> std::ws, rest);
    rest.erase(rest.find_last_not_of(" \t\r") + 1);
    const std::string command = toUpper(first);
    const std::string second = toUpper(rest.substr(0, rest.find_first_of(" \t")));
    const bool wasUnderWay = sim_.terminationCount > 0;

    // A word before a verb is a label, whatever it is.
    if (second == "FUNCTION")
      interpreter::performText(sim_, "debug", line + readPoints(rest, reader));
    else if (frontend::isVerb(second) || !performOwn(command, rest))
      interpreter::performText(sim_, "debug", line);

    // The model's other commands have been waiting for this run to end.
    const bool mayHaveEnded = wasUnderWay || command == "START" || command == "CONTINUE";
    if (mayHaveEnded && sim_.terminationCount <= 0)
      session_.performCommands();
  }

  /// False if it is for GPSS.
  bool performOwn(const std::string& command, const std::string& rest) {
    if (command == "QUIT")
      throw EndOfCommands();
    if (command == "HELP")
      print(help);
    else if (command == "CHAINS")
      print(
          describeChains(sim_, !rest.empty() && parseChoice<bool>(toLower(rest), {{"all", true}})));
    else if (command == "XACT")
      print(describeTransaction(sim_, rest.empty() ? sim_.subject().number : parseCount(rest, 1)));
    else if (command == "UNTIL")
      runUntil(rest);
    else if (command == "WHEN")
      runWhen(rest);
    else if (command == "STEP" && rest.empty())
      session_.runTo({.entries = sim_.observedEntries + 1});
    else if (command == "CONTINUE" && sim_.terminationCount <= 0 && session_.hasCommandsLeft())
      session_.performCommands();
    else if (!command.empty() && !command.starts_with('*') && !frontend::isVerb(command) &&
             rest.find_first_of(" \t") == rest.npos)
      refuseUnknown(command);
    else
      return false;
    return true;
  }

  [[noreturn]] static void refuseUnknown(const std::string& command) {
    Suggestion suggestion(command);
    for (const std::string& word : commandWords())
      suggestion.consider(word);
    throw UsageError(
        "there is no command " + command +
        (suggestion.best().empty() ? "; type help for the commands" : suggestion.hint()));
  }

  /// The lines after a FUNCTION. Its last operand ends in the number of points, each with a comma.
  static std::string readPoints(const std::string& statement, LineReader& reader) {
    const std::size_t digits = statement.find_last_not_of("0123456789") + 1;
    std::string text;
    for (long left = std::strtol(&statement[digits], nullptr, 10); left > 0;) {
      const std::string line = reader.read("points: ").value_or("");
      if (line.empty())
        break;
      text += '\n' + line;
      left -= std::ranges::count(line.substr(0, line.find(';')), ',');
    }
    return text;
  }

  void runUntil(const std::string& expression) {
    if (expression.empty())
      throw UsageError("until needs a model time, as in: until 480");
    const double time = Watch(sim_, "until", expression).value();
    if (!(time >= sim_.clock.now() && time < never))
      throw UsageError("the clock is already at " + describeTime(sim_, sim_.clock.now()));
    session_.runTo({.time = time});
  }

  void runWhen(const std::string& expression) {
    if (expression.empty())
      throw UsageError("when needs an expression, as in: when Q$Line > 5");
    const auto watch = std::make_shared<Watch>(sim_, "when", expression);
    session_.runTo({.condition = [watch] { return watch->hasBecomeTrue(); }});
  }

  std::optional<Cause> look() override {
    console_.showRun(sim_, session_.supervisor().moves());
    return limits_ ? limits_->reached() : std::nullopt;
  }

  const RunOptions& options_;
  Plan plan_;
  std::optional<Limits> limits_; ///< While a command is carried out.
  Console console_;
  Output output_{"", stdout, false};
  RunWriter writer_;
  Session session_;
  Simulation& sim_;
  bool hasFailed_ = false;
};

} // namespace

ExitStatus debug(const frontend::Model& model, const RunOptions& options) {
  const interpreter::ProgramTables tables(model);
  interpreter::Interpreter engine(model);
  ExitStatus status = Done;
  runOnLargeStacks({[&] { status = Debugger(tables.program(), engine, options).run(); }});
  return status;
}

} // namespace gpssc::debugger
