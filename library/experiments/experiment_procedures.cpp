#include "library/environment.h"
#include "library/experiments/analyses.h"
#include "library/procedures/procedures.h"
#include "runtime/base/value_text.h"
#include "runtime/entities/registries.h"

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
  for (const auto& [number, matrix] : sim.registries->all<Matrix>().members()) {
    if (matrix.entity.get() != &results)
      continue;
    const std::string wanted = sim.names.spelling(matrix.spelling) + std::string("_RESIDUALS");
    for (const auto& [tableNumber, table] : sim.registries->all<Table>().members())
      if (sim.names.spelling(table.spelling) == wanted)
        return table.entity.get();
  }
  return nullptr;
}

} // namespace

double performCommands(Simulation& sim, std::int64_t first, std::int64_t count) {
  sim.environment.doCommands(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count));
  return 0;
}

double doCommand(Simulation& sim, const Value& text) {
  sim.environment.doCommands(text);
  return 0;
}

double exitSession(std::int64_t /*saveMode*/) {
  throw EndOfCommands();
}

double anova(Simulation& sim, Matrix& results, std::int64_t replicateDimension,
             std::int64_t interactionLimit) {
  const Anova analysis =
      analyseVariance(observationsIn(results), replicateDimension, interactionLimit);
  sim.environment.print(analysis.text.c_str());
  if (Table* table = residualsTable(sim, results)) {
    table->reset(table->frequencies().size());
    for (const double residual : analysis.residuals)
      table->record(residual, 1);
  }
  return analysis.standardError;
}

double effects(Simulation& sim, Matrix& results, const Value& generators) {
  sim.environment.print(analyseEffects(observationsIn(results), toText(generators)).c_str());
  return 0;
}

} // namespace gpssc::runtime::library
