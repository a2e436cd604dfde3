#include "interpreter/interpreter.h"

#include "runtime/core/scheduler.h"
#include "runtime/launch/executable.h"

namespace gpssc::interpreter {
namespace {

class PastLastBlock final : public BlockNode {
public:
  Step attempt(Simulation& /*sim*/, runtime::Transaction& /*x*/) const override {
    runtime::failPastLastBlock();
  }
};

} // namespace

Interpreter::Interpreter(const frontend::Model& model) : model_(model), blocks_{nullptr} {
  for (const frontend::Block& block : model.blocks)
    blocks_.push_back(&builder_.buildBlock(block));
  blocks_.push_back(&builder_.make<PastLastBlock>());
  for (std::size_t i = 0; i < model.allCommandCount(); ++i)
    commands_.push_back({model.command(i).site, builder_.buildCommand(model.command(i))});
  for (const frontend::Plot& plot : model.plots)
    plots_.push_back(builder_.build<double>(*plot.value));
  for (const frontend::Procedure& procedure : model.procedures)
    procedures_.emplace_back(builder_, procedure);
}

void Interpreter::run(Simulation& sim) {
  const BlockNode* const* blocks = blocks_.data();
  while (sim.terminationCount > 0) {
    runtime::Transaction& x = runtime::activateNext(sim, sim.features);
    for (Step step = x.next; step != runtime::stopped;)
      step = blocks[step]->attempt(sim, x);
  }
}

Step Interpreter::attempt(Simulation& sim, runtime::Transaction& x, BlockNumber block) {
  return blocks_[block]->attempt(sim, x);
}

void Interpreter::perform(Simulation& sim, std::uint32_t command) {
  if (commands_[command].site != 0)
    sim.site = commands_[command].site;
  commands_[command].code(sim);
}

Value Interpreter::call(Simulation& sim, std::uint32_t procedure, Span<Value> arguments) {
  return procedures_[procedure].call(sim, arguments);
}

void Interpreter::interpret(Simulation& sim, const Value& text) {
  runtime::interpretCommand(sim, text);
}

} // namespace gpssc::interpreter
