// What runs a model's blocks and commands: its compiled code, or the interpreter.
#pragma once

#include "runtime/core/transaction.h"
#include "support/program.h"

namespace gpssc::runtime {

class Simulation;

/// What a block tells the scheduler: the block that the active transaction tries next, or
/// `stopped` if it has come to rest or is gone.
using Step = BlockNumber;
constexpr Step stopped = 0;

class Engine {
public:
  virtual ~Engine() = default;

  /// Another of the same model, for another thread. The caller owns it.
  virtual Engine* clone() const = 0;

  /// Moves transactions until the termination count is used up. Not with Feature::Stepwise.
  virtual void run(Simulation& sim) = 0;
  /// Lets `x` try to enter `block`. Without Feature::Stepwise it may go on through others, and
  /// with other transactions; the step is then that of the one that is active.
  virtual Step attempt(Simulation& sim, Transaction& x, BlockNumber block) = 0;
  virtual void perform(Simulation& sim, std::uint32_t command) = 0;
  /// The value of one of Program::plots.
  virtual double plot(Simulation& sim, std::uint32_t index);

  // Compiled code needs these only if the model builds commands as it runs.
  virtual Value call(Simulation& sim, std::uint32_t procedure, Span<Value> arguments);
  virtual void interpret(Simulation& sim, const Value& text);
};

} // namespace gpssc::runtime
