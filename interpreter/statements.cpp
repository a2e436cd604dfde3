// A node for each block and command of language.def.
#include "interpreter/call_nodes.h"

namespace gpssc::interpreter {
namespace {

template <auto Behaviour, class Signature = decltype(Behaviour)>
class BehaviourNode;

template <auto Behaviour, class... Parameters>
class BehaviourNode<Behaviour, Step (*)(runtime::Entry, Parameters...)> final : public BlockNode {
public:
  BehaviourNode(Builder& builder, const frontend::Block& block)
      : number_(block.site), features_(block.features),
        admitsItself_(block.form->has(frontend::AdmitsItself)),
        arguments_({builder, block.arguments}) {}

  Step attempt(Simulation& sim, runtime::Transaction& x) const override {
    const runtime::Entry e{sim, x, number_, features_};
    if (admitsItself_)
      e.approach();
    else
      e.admit();
    return e.finish(arguments_.pass(sim, [&](auto&&... evaluated) {
      return Behaviour(e, std::forward<decltype(evaluated)>(evaluated)...);
    }));
  }

private:
  BlockNumber number_;
  Features features_;
  bool admitsItself_;
  Arguments<Parameters...> arguments_;
};

template <auto Behaviour, class Signature = decltype(Behaviour)>
class PerformingNode;

template <auto Behaviour, class... Parameters>
class PerformingNode<Behaviour, void (*)(runtime::Command, Parameters...)> final
    : public CommandNode {
public:
  explicit PerformingNode(Supply supply) : arguments_(supply) {}

  void perform(runtime::Command c) const override {
    arguments_.pass(c.sim, [&](auto&&... evaluated) {
      Behaviour(c, std::forward<decltype(evaluated)>(evaluated)...);
    });
  }

private:
  Arguments<Parameters...> arguments_;
};

template <auto Behaviour>
const CommandNode& makeCommand(Supply supply) {
  return supply.builder.make<PerformingNode<Behaviour>>(supply);
}

using BlockFactory = const BlockNode& (*)(Builder&, const frontend::Block&);

template <auto Behaviour>
const BlockNode& makeBlock(Builder& builder, const frontend::Block& block) {
  return builder.make<BehaviourNode<Behaviour>>(builder, block);
}

struct Factory {
  BlockFactory block;
  const CommandNode& (*command)(Supply);
};

constexpr auto factories = std::to_array<Factory>({
#define BLOCK(verb, function, ...) {makeBlock<runtime::blocks::function>, nullptr},
#define COMMAND(verb, function, ...) {nullptr, makeCommand<runtime::commands::function>},
#include "support/language.def"
});

} // namespace

const BlockNode& Builder::buildBlock(const frontend::Block& block) {
  return factories[block.form->index].block(*this, block);
}

const CommandNode& Builder::buildCommand(const frontend::Action& command) {
  return factories[command.form->index].command({*this, command.arguments});
}

} // namespace gpssc::interpreter
