#include "runtime/analysis/anova.h"
#include "runtime/analysis/effects.h"
#include "runtime/control/session.h"
#include "runtime/core/value_text.h"
#include "runtime/entities/inventory.h"
#include "runtime/library/procedures.h"

namespace gpssc::runtime::library {
namespace {

Observations observationsIn(const Matrix& results) {
  Observations observations{{results.extents().begin(), results.extents().end()}, {}};
  for (const Value& cell : results.cells())
    observations.cells.push_back(cell.isSpecified() ? std::optional(cell.number()) : std::nullopt);
  return observations;
}

/// The table named after the matrix, with _RESIDUALS added.
Table* residualsTable(Simulation& sim, const Matrix& results) {
  for (const auto& [number, matrix] : sim.inventory.all<Matrix>().members()) {
    if (matrix.entity.get() != &results)
      continue;
    const std::string wanted = sim.spelling(matrix.spelling) + std::string("_RESIDUALS");
    for (const auto& [tableNumber, table] : sim.inventory.all<Table>().members())
      if (sim.spelling(table.spelling) == wanted)
        return table.entity.get();
  }
  return nullptr;
}

} // namespace

double performCommands(Simulation& sim, std::int64_t first, std::int64_t count) {
  sim.session.beginInteractiveCommand();
  for (std::int64_t command = first; command < first + count; ++command)
    sim.engine.perform(sim, static_cast<std::uint32_t>(command));
  return 0;
}

double doCommand(Simulation& sim, const Value& text) {
  sim.session.beginInteractiveCommand();
  sim.engine.interpret(sim, text);
  return 0;
}

double exitSession(std::int64_t /*saveMode*/) {
  throw EndOfCommands();
}

double anova(Simulation& sim, Matrix& results, std::int64_t replicateDimension,
             std::int64_t interactionLimit) {
  const Anova analysis =
      analyseVariance(observationsIn(results), replicateDimension, interactionLimit);
  sim.session.host().print(analysis.text);
  if (Table* table = residualsTable(sim, results)) {
    table->reset();
    for (const double residual : analysis.residuals)
      table->record(residual, 1);
  }
  return analysis.standardError;
}

double effects(Simulation& sim, Matrix& results, const Value& generators) {
  sim.session.host().print(analyseEffects(observationsIn(results), toText(generators)));
  return 0;
}

} // namespace gpssc::runtime::library
