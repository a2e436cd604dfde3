// Runs a Model with no compile step.
#pragma once

#include "interpreter/builder.h"
#include "interpreter/procedure_code.h"

namespace gpssc::interpreter {

/// It serves one simulation at a time.
class Interpreter final : public runtime::Engine {
public:
  explicit Interpreter(const frontend::Model& model);

  Engine* clone() const override { return new Interpreter(model_); }
  void run(Simulation& sim) override;
  Step attempt(Simulation& sim, runtime::Transaction& x, BlockNumber block) override;
  void perform(Simulation& sim, std::uint32_t command) override;
  double plot(Simulation& sim, std::uint32_t index) override { return plots_[index](sim); }
  Value call(Simulation& sim, std::uint32_t procedure, Span<Value> arguments) override;
  void interpret(Simulation& sim, const Value& text) override;

private:
  struct Command {
    SiteId site;
    Deferred<Value> code;
  };

  const frontend::Model& model_;
  Builder builder_;
  std::vector<const BlockNode*> blocks_; ///< By number, with one more past the last.
  std::vector<Command> commands_;
  std::vector<Deferred<double>> plots_;
  std::vector<ProcedureCode> procedures_;
};

} // namespace gpssc::interpreter
