#include "frontend/translate.h"

#include "frontend/analysis/passes.h"
#include "frontend/check/checks.h"
#include "frontend/input/settings.h"
#include "frontend/lower/lower.h"
#include "frontend/lower/observed.h"

namespace gpssc::frontend {
namespace {

void specialize(Model& model) {
  emptyUnusedDefinitions(model);
  findFeatures(model);
  eraseNumberTypes(model); // Needs the features.
  typeTemporaries(model);  // Needs the number types erased.
  bindEntities(model);
  layOutParameters(model); // Counts the bindings.
  findWatchedBlocks(model);
  findStraightLines(model); // Needs to know where a transaction may yield.
  hoistInvariants(model);
  predictVariables(model); // Last, because it makes expressions share their parts.
}

} // namespace

std::unique_ptr<Translation> translate(const ModelOptions& options) {
  auto translation = std::make_unique<Translation>();
  Model& model = translation->model;
  Diagnostics& diagnostics = translation->diagnostics;
  model.title = std::filesystem::path(options.path).filename();
  model.settings = parseSettings(options.settings);

  Loader loader(options, model.settings.starMultiplies, model.sources, diagnostics);
  translation->syntax = loader.loadModel();
  model.ownSourceCount = static_cast<std::uint32_t>(model.sources.files().size());
  model.tracesAll = options.tracesAll;
  const auto parseCommands = [&](const std::string& text, Location at) {
    return loader.loadText(
        model.sources[at.file].name() + ':' + std::to_string(at.line) + ": DoCommand", text);
  };
  lower(translation->syntax, parseCommands, model, diagnostics);
  if (diagnostics.hasErrors())
    return translation;

  warnOfUndefined(model, diagnostics);
  for (const std::string& text : options.plots)
    model.plots.push_back(
        {text, lowerObserved("--plot", text, Observing::Model, model, diagnostics)});
  if (diagnostics.hasErrors())
    return translation;
  if (options.lint)
    lint(model, diagnostics);
  if (options.specialize)
    specialize(model);
  return translation;
}

} // namespace gpssc::frontend
