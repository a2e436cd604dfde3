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

void performText(Simulation& sim, const std::string& origin, const std::string& text,
                 NewNames newNames) {
  frontend::Model model;
  outline(sim, model);
  frontend::Diagnostics diagnostics;
  // A string from a data stream can hold any bytes, and the lexer takes only UTF-8.
  const frontend::FileId file = model.sources.add(origin, withValidCharacters(text));
  lowerCommands(parse(model.sources, file, model.settings.starMultiplies, diagnostics), origin,
                model, diagnostics);
  check(diagnostics, model);
  if (newNames == NewNames::Refused && model.names.size() > sim.inventory.names.size()) {
    const std::string& unknown = model.names[sim.inventory.names.size()].text;
    Suggestion suggestion(unknown);
    for (const runtime::NameRecord& known : sim.inventory.names)
      suggestion.consider(known.text);
    throw Untranslatable("error: the model has no name " + unknown + suggestion.hint() + '\n');
  }
  for (std::size_t i = sim.inventory.names.size(); i < model.names.size(); ++i)
    sim.addName(model.names[i].text.c_str());

  const auto builder = std::make_shared<Builder>();
  for (const frontend::Action& command : model.commands) {
    if (command.form->has(frontend::KeepsCode))
      sim.session.keep(builder);
    builder->buildCommand(command)(sim);
  }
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
  try {
    interpreter::performText(sim, "DoCommand", toText(text));
  } catch (const interpreter::Untranslatable& error) {
    fail("DoCommand cannot translate its text:\n%s", error.what());
  }
}
