// A DoCommand whose text is built during the run. Both engines use this: it needs nothing but the
// running simulation, and so works inside a built executable.
#include "frontend/lower/lower.h"
#include "frontend/parse/parse.h"
#include "interpreter/builder.h"
#include "runtime/control/executable.h"
#include "runtime/control/session.h"
#include "runtime/core/value_text.h"
#include "runtime/entities/inventory.h"
#include "support/text.h"

namespace gpssc::runtime {
namespace {

/// As much of the model as a command can refer to.
void outline(const Simulation& sim, frontend::Model& model) {
  for (const NameRecord& record : sim.inventory.names)
    model.intern(record.text);
  for (std::size_t i = 0; i < sim.program.names.size(); ++i)
    model.names[i].location = sim.program.names[i].location;
  for (const auto& [name, arity, isExperiment] : sim.program.procedures)
    model.procedures.push_back({name, arity, isExperiment});
  model.blocks.resize(sim.program.blocks.size());
}

/// A string from a data stream can hold any bytes, and the lexer takes only UTF-8.
std::string validText(std::string_view bytes) {
  std::string text;
  for (; !bytes.empty(); bytes.remove_prefix(firstCharacter(bytes).size))
    appendCharacter(text, firstCharacter(bytes).code);
  return text;
}

} // namespace

void interpretCommand(Simulation& sim, const Value& text) {
  frontend::Model model;
  outline(sim, model);
  frontend::Diagnostics diagnostics;
  const frontend::FileId file = model.sources.add("DoCommand", validText(toText(text)));
  lowerCommands(parse(model.sources, file, sim.program.starMultiplies, diagnostics), model,
                diagnostics);
  if (diagnostics.hasErrors())
    fail("DoCommand cannot translate its text:\n%s",
         diagnostics.render(model.sources, false).c_str());
  for (std::size_t i = sim.inventory.names.size(); i < model.names.size(); ++i)
    sim.addName(model.names[i].text.c_str());

  const auto builder = std::make_shared<interpreter::Builder>();
  for (const frontend::Action& command : model.commands) {
    if (command.form->has(frontend::KeepsCode))
      sim.session.keep(builder);
    builder->buildCommand(command)(sim);
  }
}

} // namespace gpssc::runtime
