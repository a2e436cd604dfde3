// What runs a model's blocks and commands: its compiled code, or the interpreter.
#pragma once

#include "runtime/scheduler/simulation.h"

namespace gpssc::runtime {

class Session;

/// What every command's behaviour is given, as a block's is given an Entry.
struct Command {
  Session& session;
  Simulation& sim;
};

class Engine {
public:
  virtual ~Engine() = default;

  /// Another of the same model, for another thread.
  virtual Owned<Engine> clone() const = 0;
  /// Moves transactions until the termination count is used up. Not with Feature::Stepwise.
  virtual void run(Simulation& sim) = 0;
  /// Lets `x` try to enter `block`. Without Feature::Stepwise it may go on through others, and
  /// with other transactions; the step is then that of the one that is active.
  virtual Step attempt(Simulation& sim, Transaction& x, BlockNumber block) = 0;
  virtual void perform(Command c, std::uint32_t command) = 0;

  /// The value of one of Program::plots, or of the figures that follow them.
  virtual double observe(Simulation& /*sim*/, std::uint32_t index) {
    fail("this executable has no plot or figure {}", index);
  }

  // Compiled code needs these only if the model builds commands as it runs.
  virtual Value call(Simulation& /*sim*/, std::uint32_t procedure, Span<Value> /*arguments*/) {
    fail("this executable cannot call procedure {} from a command", procedure);
  }
  virtual void interpret(Command /*c*/, const Value& /*text*/) {
    fail("this executable cannot translate commands");
  }
};

/// For Engine::interpret. It is the interpreter's, and is linked only where it is needed.
void interpretCommand(Command c, const Value& text);

} // namespace gpssc::runtime
