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

using BlockFactory = const BlockNode& (*)(Builder&, const frontend::Block&);

template <auto Behaviour>
const BlockNode& makeBlock(Builder& builder, const frontend::Block& block) {
  return builder.make<BehaviourNode<Behaviour>>(builder, block);
}

struct Factory {
  BlockFactory block;
  CallFactory command;
};

constexpr auto factories = std::to_array<Factory>({
#define BLOCK(verb, function, ...) {makeBlock<runtime::blocks::function>, nullptr},
#define COMMAND(verb, function, ...) {nullptr, makeCall<runtime::commands::function>},
#include "frontend/language/language.def"
});

} // namespace

const BlockNode& Builder::buildBlock(const frontend::Block& block) {
  return factories[block.form->index].block(*this, block);
}

Deferred<Value> Builder::buildCommand(const frontend::Action& command) {
  return std::any_cast<Deferred<Value>>(
      factories[command.form->index].command({*this, command.arguments}));
}

} // namespace gpssc::interpreter
