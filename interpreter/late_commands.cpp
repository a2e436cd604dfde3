#include "interpreter/late_commands.h"

#include "frontend/lower/lower.h"
#include "frontend/lower/observed.h"
#include "frontend/parse/parse.h"
#include "runtime/control/session.h"
#include "runtime/core/value_text.h"
#include "runtime/entities/inventory.h"
#include "runtime/launch/executable.h"
#include "support/suggestion.h"
#include "support/text.h"

namespace gpssc::interpreter {
namespace {

/// As much of the model as a command can refer to.
void outline(const Simulation& sim, frontend::Model& model) {
  model.settings = sim.program.settings;
  for (const runtime::NameRecord& record : sim.inventory.names)
    model.intern(record.text);
  for (std::size_t i = 0; i < sim.program.names.size(); ++i)
    model.names[i].location = sim.program.names[i].location;
  for (const auto& [name, arity, isExperiment] : sim.program.procedures)
    model.procedures.push_back({name, arity, isExperiment});
  model.blocks.resize(sim.program.blocks.size());
}

void check(const frontend::Diagnostics& diagnostics, const frontend::Model& model) {
  if (diagnostics.hasErrors())
    throw Untranslatable(diagnostics.render(model.sources, false));
}

} // namespace

LateText::LateText(Simulation& sim, const std::string& origin, const Parser& parse,
                   bool takesBlocks, NewNames newNames)
    : sim_(sim) {
  outline(sim, model_);
  lowerCommands(parse(model_, diagnostics_), origin, takesBlocks, model_, diagnostics_);
  check(diagnostics_, model_);

  if (newNames == NewNames::Refused && model_.names.size() > sim.inventory.names.size()) {
    const std::string& unknown = model_.names[sim.inventory.names.size()].text;
    Suggestion suggestion(unknown);
    for (const runtime::NameRecord& known : sim.inventory.names)
      suggestion.consider(known.text);
    throw Untranslatable("error: the model has no name " + unknown + suggestion.hint() + '\n');
  }
  for (std::size_t i = sim.inventory.names.size(); i < model_.names.size(); ++i)
    sim.addName(model_.names[i].text.c_str());
}

void LateText::perform(const frontend::Action& command) {
  if (command.form->has(frontend::KeepsCode))
    sim_.session.keep(builder_);
  builder_->buildCommand(command)(sim_);
}

Deferred<double> buildObserved(const Simulation& sim, const std::string& origin,
                               const std::string& text, Builder& builder) {
  frontend::Model model;
  outline(sim, model);
  frontend::Diagnostics diagnostics;
  const Expr* value =
      lowerObserved(origin, text, frontend::Observing::ModelAndTransaction, model, diagnostics);
  check(diagnostics, model);
  return builder.build<double>(*value);
}

} // namespace gpssc::interpreter

void gpssc::runtime::interpretCommand(Simulation& sim, const Value& text) {
  const auto parseText = [&](frontend::Model& model, frontend::Diagnostics& diagnostics) {
    // A string from a data stream can hold any bytes, and the lexer takes only UTF-8.
    const frontend::FileId file = model.sources.add("DoCommand", withValidCharacters(toText(text)));
    return parse(model.sources, file, model.settings, diagnostics);
  };
  try {
    interpreter::LateText late(sim, "DoCommand", parseText, false, interpreter::NewNames::Added);
    for (const frontend::Action& command : late.statements())
      late.perform(command);
  } catch (const interpreter::Untranslatable& error) {
    fail("DoCommand cannot translate its text:\n{}", error.what());
  }
}
