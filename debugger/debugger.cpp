#include "debugger/debugger.h"

#include "debugger/line_reader.h"
#include "debugger/typed_block.h"
#include "debugger/typed_line.h"
#include "debugger/views.h"
#include "debugger/watch.h"
#include "frontend/model/program_tables.h"
#include "interpreter/interpreter.h"
#include "interpreter/late_commands.h"
#include "runner/files/data_files.h"
#include "runner/files/output.h"
#include "runner/formats/run_writer.h"
#include "runner/hosting/console.h"
#include "runner/hosting/timed_host.h"
#include "runner/launch/quantities.h"
#include "runner/platform/platform.h"
#include "runner/study/plan.h"
#include "runtime/base/error_stop.h"
#include "session/explanations/messages.h"
#include "session/measurement/warm_tallies.h"
#include "session/session.h"
#include "support/suggestion.h"
#include "support/text.h"

#include <algorithm>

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
  include "FILE"      its statements, as if they were typed
  any block, for the active transaction, as in: SAVEVALUE Total,0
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
  Debugger(const Program& program, Engine& engine, const frontend::InputOptions& input,
           const RunOptions& options)
      : TimedHost(options), input_(input), options_(options), plan_(program, options),
        writer_(Format::Text, program, [this](std::string_view text) { print(text); }),
        directory_(program, plan_.setupOf(0)),
        session_(program, engine, plan_.setupOf(0), *this, directory_), sim_(session_.sim) {}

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
      attempt([&] { session_.streams.closeAll(); });
    console_.note(session_.streams.describeOpenFiles());
    if (plan_.setup.defersFiles)
      DataFiles(plan_.setup).save(directory_.deferred, plan_.fileTagOf(0));
    return hasFailed_ && !reader.isTerminal() ? Stopped : Done;
  }

  void report(const Report& report) override { writer_.report(report); }
  void show(const Value& value, std::string_view expression) override {
    writer_.show(value, expression);
  }
  void note(std::string_view text) override { console_.note(text); }
  void print(std::string_view text) override {
    console_.flush();
    output_.write(text);
    output_.flush();
  }

  bool wantsHold() override { return std::exchange(holdsAtStart_, false); }
  std::optional<Goal> goal() const override { return goal_; }

private:
  /// Whatever goes wrong, the prompt comes back.
  void attempt(const std::function<void()>& work) {
    limits_.emplace(options_);
    forgetCause();
    console_.restart();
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
    if (ending.cause == Cause::Interrupt)
      console_.note(describeHalt(sim_, "Ctrl-C", sim_.active));
    else if (statusOf(ending.cause) == "error")
      complain(ending.explanation);
    session_.recover();
  }

  void complain(const std::string& text) {
    hasFailed_ = true;
    console_.note(text);
  }

  void perform(const std::string& text, LineReader& reader) {
    const TypedLine line(text);
    sim_.site = 0;
    goal_.emplace();
    if (!line.isDefinition() && performOwn(line))
      return;
    const std::string whole = withValidCharacters(text + readPoints(line.pointsToFollow(), reader));
    const auto load = [&](frontend::Model& model, frontend::Diagnostics& diagnostics) {
      return frontend::Loader(input_, model.settings, model.sources, diagnostics)
          .loadText("debug", whole);
    };
    // A slip in a question should not leave a name in the report.
    interpreter::LateText late(session_, "debug", load, true,
                               line.command == "SHOW" ? interpreter::NewNames::Refused
                                                      : interpreter::NewNames::Added);
    console_.note(late.warnings());
    for (const frontend::Action& statement : late.statements()) {
      primeIfPossible();
      if (statement.form->has(frontend::IsBlock))
        enterTypedBlock(sim_, statement, late.builder());
      else
        late.perform(statement);
    }
    if (line.command == "START")
      session_.performCommands();
  }

  /// As GPSS World does before a typed command, which may itself be what a GENERATE lacks.
  void primeIfPossible() {
    try {
      prime(sim_, session_.engine);
    } catch (const ErrorStop&) {
      sim_.site = sim_.procedureSite = 0;
    }
  }

  /// False if it is for GPSS.
  bool performOwn(const TypedLine& line) {
    const auto& [command, argument, second] = line;
    if (command == "QUIT")
      throw EndOfCommands();
    if (command == "HELP")
      print(help);
    else if (command == "CHAINS")
      showChains(argument);
    else if (command == "XACT")
      showTransaction(argument);
    else if (command == "CONTINUE")
      proceed({});
    else if (command == "STEP")
      proceed({.entries = sim_.blocks.observedEntries +
                          (argument.empty() ? 1 : parseCount(argument, 1, unlimited))});
    else if (command == "UNTIL")
      runUntil(argument);
    else if (command == "WHEN")
      runWhen(argument);
    else if (!command.empty() && !command.starts_with('*') && !frontend::isVerb(command) &&
             !frontend::isVerb(second))
      refuseUnknown(command);
    else
      return command == "HALT"; // Nothing is running.
    return true;
  }

  /// Finishes the run that is under way, and then the model's commands, unless the goal comes
  /// first. Once they are all done, it runs for the goal alone.
  void proceed(Goal goal) {
    const bool isUnderWay = sim_.terminationCount > 0;
    const bool hasGoal = goal.isSet();
    goal.ignoresCount = hasGoal && !isUnderWay && !session_.script.hasCommandsLeft();
    goal_ = std::move(goal);
    if (isUnderWay || !session_.script.hasCommandsLeft())
      session_.runs.runTo({});
    session_.performCommands();
    if (hasGoal)
      console_.note("the model's commands have ended first, at clock " +
                    describeTime(sim_, sim_.clock.now()) + '\n');
  }

  void showChains(const std::string& argument) {
    if (!argument.empty() && toUpper(argument) != "ALL")
      throw UsageError("chains takes only the word all");
    print(describeChains(sim_, !argument.empty()));
  }

  void showTransaction(const std::string& argument) {
    if (argument.empty() && sim_.active == nullptr)
      throw UsageError("no transaction has just moved; give a number, as in: xact 1");
    print(describeTransaction(sim_,
                              argument.empty() ? sim_.active->number : parseCount(argument, 1)));
  }

  [[noreturn]] static void refuseUnknown(const std::string& command) {
    Suggestion suggestion(command);
    for (const std::string& word : commandWords())
      suggestion.consider(word);
    throw UsageError(
        "there is no command " + command +
        (suggestion.best().empty() ? "; type help for the commands" : suggestion.hint()));
  }

  /// The lines after a FUNCTION. Each point has a comma.
  static std::string readPoints(long left, LineReader& reader) {
    std::string text;
    while (left > 0) {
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
    const std::optional<double> time = Watch(session_, "until", expression).value();
    if (!time || *time == never)
      throw UsageError("that time cannot be evaluated now");
    if (!(*time >= sim_.clock.now()))
      throw UsageError("the clock is already at " + describeTime(sim_, sim_.clock.now()));
    proceed({.time = time});
  }

  void runWhen(const std::string& expression) {
    if (expression.empty())
      throw UsageError("when needs an expression, as in: when Q$Line > 5");
    const auto watch = std::make_shared<Watch>(session_, "when", expression);
    watch->value(); // What is refused should be so before anything moves.
    proceed({.condition = [watch] { return watch->hasBecomeTrue(); }});
  }

  std::optional<Cause> look() override {
    console_.showRun(sim_, session_.supervisor.moves());
    return limits_ ? limits_->reached() : std::nullopt;
  }

  const frontend::InputOptions& input_;
  const RunOptions& options_;
  Plan plan_;
  std::optional<Limits> limits_; ///< While a command is carried out.
  Console console_;
  Output output_{"", stdout, false};
  RunWriter writer_;
  bool holdsAtStart_ = options_.holdsAtStart;
  std::optional<Goal> goal_;
  DataDirectory directory_;
  Session session_;
  Simulation& sim_;
  bool hasFailed_ = false;
};

} // namespace

ExitStatus debug(const frontend::Model& model, const frontend::InputOptions& input,
                 const RunOptions& options) {
  const frontend::ProgramTables tables(model);
  interpreter::Interpreter engine(model);
  if (!model.observed.empty())
    std::fputs("note: plots need gpssc run, with --format html, json or csv\n", stderr);
  if (options.setup.warmup)
    std::fputs(describeTallies(tables.program()).c_str(), stderr);
  ExitStatus status = Done;
  runOnLargeStacks({[&] { status = Debugger(tables.program(), engine, input, options).run(); }});
  return status;
}

} // namespace gpssc::debugger
