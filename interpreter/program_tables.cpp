#include "interpreter/program_tables.h"

namespace gpssc::interpreter {
namespace {

template <class T>
runtime::Span<T> spanOf(const std::vector<T>& elements) {
  return {elements.data(), elements.size()};
}

} // namespace

ProgramTables::ProgramTables(const frontend::Model& model) {
  const auto keep = [&](std::string_view text) { return texts_.emplace_back(text).c_str(); };
  for (const frontend::SourceFile& file : model.sources.files())
    sources_.push_back({file.name().c_str(), file.text().data(), file.text().size()});
  for (const auto& [file, line, column] : model.sites)
    sites_.push_back({file, line, column});
  for (const frontend::Plot& plot : model.plots)
    plots_.push_back(plot.text.c_str());
  for (const frontend::Block& block : model.blocks)
    blocks_.push_back({block.label.c_str(), keep(block.form->verb), blockTypeOf(*block.form),
                       block.features.has(Feature::Counted)});
  for (const frontend::Name& name : model.names)
    names_.push_back({name.text.c_str(), name.location});
  for (const auto& [name, kind] : model.tunables)
    tunables_.push_back({name.c_str(), kind});
  for (const frontend::Procedure& procedure : model.procedures)
    procedures_.push_back({procedure.name, procedure.arity, procedure.isExperiment});

  program_ = {.title = model.title.c_str(),
              .sources = spanOf(sources_),
              .sites = spanOf(sites_),
              .blocks = spanOf(blocks_),
              .names = spanOf(names_),
              .bindings = spanOf(model.bindings),
              .tunables = spanOf(tunables_),
              .procedures = spanOf(procedures_),
              .plots = spanOf(plots_),
              .ownSourceCount = model.ownSourceCount,
              .commandCount = static_cast<std::uint32_t>(model.commands.size()),
              .startCount = model.startCount(),
              .runsWithoutStart = model.runsWithoutStart(),
              .conducts = model.conducts(),
              .tracesAll = model.tracesAll,
              .layout = {model.features.has(Feature::QueueStamps), model.parameterSlots},
              .features = model.features,
              .settings = model.settings};
}

} // namespace gpssc::interpreter
