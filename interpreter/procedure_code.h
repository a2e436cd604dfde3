// A PLUS procedure as a flat list of instructions, so that GOTO is like any other jump.
#pragma once

#include "interpreter/builder.h"

namespace gpssc::interpreter {

class ProcedureCode {
public:
  ProcedureCode(Builder& builder, const frontend::Procedure& procedure);

  Value call(Simulation& sim, Span<Value> arguments) const;

private:
  struct Instruction {
    enum class Code : std::uint8_t {
      Evaluate,
      Store,
      StoreNumber,
      StoreCounter,
      Jump,
      Repeat, ///< A jump that may close a loop.
      JumpUnless,
      Return
    };

    Code code;
    SiteId site = 0;
    std::size_t operand = 0; ///< A local, or a label.
    Deferred<Value> value = {};
    Deferred<double> number = {};
    Deferred<std::int64_t> counter = {};
  };

  struct TemporaryMatrix {
    std::size_t local;
    std::vector<Deferred<std::int64_t>> extents;
  };

  void flatten(Builder& builder, const std::vector<frontend::Statement>& statements);
  static Instruction store(Builder& builder, const frontend::Statement& assignment);
  std::size_t newLabel();
  void place(std::size_t label) { labels_[label] = instructions_.size(); }
  Value execute(Simulation& sim) const;

  Frame& frame_;
  SiteId site_;
  std::size_t localCount_;
  std::vector<TemporaryMatrix> matrices_;
  std::vector<Instruction> instructions_;
  std::vector<std::size_t> labels_; ///< The index of each one's instruction.
};

} // namespace gpssc::interpreter
