// FUNCTION entities.
#pragma once

#include "runtime/core/deferred.h"
#include "runtime/core/vector.h"
#include "support/vocabulary.h"

namespace gpssc::runtime {

class Archive;
class Stream;

class Function {
public:
  static constexpr EntityKind kind = EntityKind::Function;

  /// `points` holds each X and then its Y. The function is random if it has a `stream`, and
  /// otherwise looks its `argument` up.
  void setCode(Keyword type, Deferred<double> argument, Deferred<std::int64_t> stream,
               Span<Deferred<double>> points);
  /// Completes the definition.
  void evaluateXs(Simulation& sim, Span<Deferred<double>> points);
  void transfer(Archive& archive, Simulation& sim);

  double evaluate(Simulation& sim) const;

private:
  /// An entry of the alias table.
  struct Slot {
    double cutoff;
    std::uint32_t alias;
  };

  void prepareSampling(Simulation& sim);
  void buildAliasTable();
  double sample(Simulation& sim) const;
  double lookUp(Simulation& sim) const;

  Keyword type_ = Keyword::None;
  bool isComplete_ = false;
  Deferred<double> argument_;
  Deferred<std::int64_t> streamNumber_;
  Stream* fixedStream_ = nullptr;
  Vector<double> xs_;
  Vector<Deferred<double>> ys_;
  Vector<Slot> slots_;
};

} // namespace gpssc::runtime
