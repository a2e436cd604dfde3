#include "codegen/table_writer.h"

#include "frontend/model/print.h"

#include <array>

namespace gpssc::codegen {
namespace {

using namespace frontend;

/// Returns the initialiser of a Span of it. C++ has no empty arrays.
template <class Row>
std::string writeTable(Code& code, std::string_view type, std::string_view name, std::size_t size,
                       Row row) {
  if (size == 0)
    return "{}";
  code.open("constexpr {} {}[] =", type, name);
  for (std::size_t i = 0; i < size; ++i)
    code.line("{{{}}},", row(i));
  code.close(";\n");
  return std::string(name);
}

std::string_view spell(BlockType type) {
  static constexpr auto names =
      std::to_array<std::string_view>({"Other", "Generate", "Execute", "Match", "Assembly"});
  return names[static_cast<std::size_t>(type)];
}

std::string_view spell(TunableKind kind) {
  static constexpr auto names =
      std::to_array<std::string_view>({"Equate", "Savevalue", "Capacity", "EntityNumber"});
  return names[static_cast<std::size_t>(kind)];
}

} // namespace

std::string moreFeatures(Features features) {
  std::string text;
  for (const std::string_view name : namesOf(features))
    text += fmt::format(" | Feature::{}", name);
  return text;
}

void writeConstants(const Unit& unit, Code& code) {
  const Model& model = unit.model;
  code.line("constexpr Features features = Features(){};\n", moreFeatures(model.features));
  code.line("namespace name {{");
  for (std::size_t i = 0; i < model.names.size(); ++i)
    code.line("constexpr NameId {}{{{}}};", unit.nameConstant(static_cast<NameId>(i)), i);
  code.line("}}\n\nnamespace slot {{");
  for (std::size_t i = 0; i < model.bindings.size(); ++i)
    code.line("constexpr BindingId {}{{{}}};", unit.bindingConstant(i), i);
  code.line("}}\n");
}

void writeProgram(const Unit& unit, Code& code) {
  const Model& model = unit.model;
  const auto nameOrNone = [&](NameId name) {
    return name != noName ? "name::" + unit.nameConstant(name) : "noName";
  };
  const auto sources = writeTable(
      code, "SourceText", "sourceTable", model.sources.files().size(), [&](std::size_t i) {
        const SourceFile& file = model.sources.files()[i];
        std::string row = codegen::quoted(file.name()) + ",\n   \"\"";
        for (std::uint32_t line = 1; line <= file.lineCount(); ++line)
          row += fmt::format("\n   \"{}\\n\"", escaped(file.line(line)));
        return fmt::format("{},\n   {}", row, file.text().size());
      });
  const auto sites = writeTable(code, "Site", "siteTable", model.sites.size(), [&](std::size_t i) {
    const auto [file, line, column] = model.sites[i];
    return fmt::format("{}, {}, {}", file, line, column);
  });
  const auto plots =
      writeTable(code, "const char*", "plotTable", model.plots.size(),
                 [&](std::size_t i) { return codegen::quoted(model.plots[i].text); });
  const auto blocks =
      writeTable(code, "BlockInfo", "blockTable", model.blocks.size(), [&](std::size_t i) {
        const Block& block = model.blocks[i];
        return fmt::format("{}, \"{}\", BlockType::{}, {}", codegen::quoted(block.label),
                           block.form->verb, spell(blockTypeOf(*block.form)),
                           block.features.has(Feature::Counted));
      });
  const auto names =
      writeTable(code, "NameInfo", "nameTable", model.names.size(), [&](std::size_t i) {
        return fmt::format("{}, {}", codegen::quoted(model.names[i].text), model.names[i].location);
      });
  const auto bindings =
      writeTable(code, "Binding", "bindingTable", model.bindings.size(), [&](std::size_t i) {
        const auto& [kind, name, number] = model.bindings[i];
        return fmt::format("EntityKind::{}, {}, {}", typeNameOf(kind), nameOrNone(name), number);
      });
  const auto tunables =
      writeTable(code, "Tunable", "tunableTable", model.tunables.size(), [&](std::size_t i) {
        return fmt::format("{}, TunableKind::{}", codegen::quoted(model.tunables[i].name),
                           spell(model.tunables[i].kind));
      });
  const auto procedures = writeTable(code, "ProcedureInfo", "procedureTable",
                                     model.procedures.size(), [&](std::size_t i) {
                                       const Procedure& procedure = model.procedures[i];
                                       return fmt::format("{}, {}, {}", nameOrNone(procedure.name),
                                                          procedure.arity, procedure.isExperiment);
                                     });

  const Settings& settings = model.settings;
  code.open("constexpr Program program =");
  code.line(".title = {},", codegen::quoted(model.title));
  code.line(".sources = {},", sources);
  code.line(".sites = {},", sites);
  code.line(".blocks = {},", blocks);
  code.line(".names = {},", names);
  code.line(".bindings = {},", bindings);
  code.line(".tunables = {},", tunables);
  code.line(".procedures = {},", procedures);
  code.line(".plots = {},", plots);
  code.line(".ownSourceCount = {},", model.ownSourceCount);
  code.line(".commandCount = {},", model.commands.size());
  code.line(".startCount = {},", model.startCount());
  code.line(".runsWithoutStart = {},", model.runsWithoutStart());
  code.line(".conducts = {},", model.conducts());
  code.line(".tracesAll = {},", model.tracesAll);
  code.line(".layout = {{.hasQueueStamp = {}, .parameterSlots = {}}},",
            model.features.has(Feature::QueueStamps), model.parameterSlots);
  code.line(".features = features,");
  code.open(".settings =");
  code.line(".tieStream = {}, .generateStream = {}, .advanceStream = {}, .transferStream = {},",
            settings.tieStream, settings.generateStream, settings.advanceStream,
            settings.transferStream);
  code.line(".starMultiplies = {}, .sixPlaces = {}, .reportMatrices = {},", settings.starMultiplies,
            settings.sixPlaces, settings.reportMatrices);
  code.close();
  code.close(";\n");
}

} // namespace gpssc::codegen
