// The nodes that call a runtime function.
#pragma once

#include "interpreter/arguments.h"
#include "runtime/entities/groups.h"
#include "session/behaviours.h"

#include <any>

namespace gpssc::interpreter {

/// A function that returns nothing gives UNSPECIFIED.
template <auto Function, class Signature = decltype(Function)>
class CallNode;

template <class Result>
using ResultOf = std::conditional_t<std::is_void_v<Result>, Value, std::remove_cvref_t<Result>>;

template <auto Function, class Returned, class... Parameters>
class CallNode<Function, Returned (*)(Parameters...)> final : public Evaluator<ResultOf<Returned>> {
public:
  using Result = ResultOf<Returned>;

  explicit CallNode(Supply supply) : arguments_(supply) {}

  Result evaluate(Simulation& sim) const override {
    return arguments_.pass(sim, [](auto&&... evaluated) -> Result {
      if constexpr (std::is_void_v<Returned>) {
        Function(std::forward<decltype(evaluated)>(evaluated)...);
        return {};
      } else {
        return Function(std::forward<decltype(evaluated)>(evaluated)...);
      }
    });
  }

private:
  Arguments<Parameters...> arguments_;
};

/// A Deferred of the function's result.
using CallFactory = std::any (*)(Supply supply);

template <auto Function>
std::any makeCall(Supply supply) {
  using Node = CallNode<Function>;
  return Deferred<typename Node::Result>(supply.builder.make<Node>(supply));
}

CallFactory factoryFor(frontend::Op op);

} // namespace gpssc::interpreter
