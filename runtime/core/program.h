// A translated model as the runtime sees it: tables that describe it, and an engine that runs it.
#pragma once

#include "runtime/core/transaction.h"
#include "support/features.h"

namespace gpssc::runtime {

class Simulation;

/// One of the model's files, or the statements of -c.
struct SourceText {
  const char* name;
  const char* text;
  std::size_t size;
};

/// Where a statement stands in the model's text.
struct Site {
  std::uint32_t source;
  std::uint32_t line;
  std::uint32_t column;
};

/// An index into Program::sites, counted from 1. Block n's site is n.
using SiteId = std::uint32_t;

struct BlockInfo {
  const char* label;
  const char* verb;
  BlockType type;
  bool isCounted; ///< Otherwise its entry count follows from that of the block before.
};

struct NameInfo {
  const char* text;
  BlockNumber location; ///< Of a block's label; otherwise 0.
};

/// An index into Program::bindings.
enum class BindingId : std::uint32_t {};

struct Tunable {
  const char* name;
  TunableKind kind;
};

struct ProcedureInfo {
  NameId name;
  std::uint32_t arity;
  bool isExperiment;
};

struct Program {
  const char* title;
  Span<SourceText> sources; ///< The model's own come first.
  Span<Site> sites;
  Span<BlockInfo> blocks;
  Span<NameInfo> names;
  Span<Binding> bindings;
  Span<Tunable> tunables;
  Span<ProcedureInfo> procedures;
  Span<const char*> plots;      ///< Their expressions.
  std::uint32_t ownSourceCount; ///< The others are the texts of DoCommands and plots.
  std::uint32_t commandCount;   ///< Of the model's own. Those of constant DoCommands follow them.
  std::uint32_t startCount;
  bool runsWithoutStart; ///< By STEP or CONDUCT, or because it has no blocks.
  bool conducts;
  bool tracesAll;
  Layout layout;
  Features features;
  Settings settings;
};

/// What a block tells the scheduler: the block that the active transaction tries next, or
/// `stopped` if it has come to rest or is gone.
using Step = BlockNumber;
constexpr Step stopped = 0;

/// The compiled code, or the interpreter.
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
