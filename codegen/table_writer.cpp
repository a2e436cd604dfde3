#include "codegen/table_writer.h"

#include "frontend/model/print.h"
#include "frontend/model/program_tables.h"
#include "support/problem_table.h"

#include <fmt/ranges.h>

#include <sstream>

namespace gpssc::codegen {
namespace {

using namespace frontend;

// A structure's fields, by a structured binding, so that a new one cannot be forgotten.
#define FIELDS(Type, ...)                                                                          \
  [[maybe_unused]] constexpr const char* nameOf(const Type* /*any*/) {                             \
    return #Type;                                                                                  \
  }                                                                                                \
  auto fieldsOf(const Type& object) {                                                              \
    const auto& [__VA_ARGS__] = object;                                                            \
    return std::pair(#__VA_ARGS__, std::tie(__VA_ARGS__));                                         \
  }

FIELDS(SourceText, name, text, size)
FIELDS(Site, source, line, column)
FIELDS(BlockInfo, label, verb, type, refusal, isCounted)
FIELDS(NameInfo, text, location, isVariable)
FIELDS(Binding, kind, name, number)
FIELDS(EntityUse, kind, name, number, block, tally, isStock)
FIELDS(TunableInfo, name, kind)
FIELDS(ProcedureInfo, name, arity, isExperiment)
FIELDS(Settings, tieStream, generateStream, advanceStream, transferStream, starMultiplies,
       sixPlaces, reportMatrices, blankSkipsOperand, integrationTolerance)
FIELDS(Program, title, sources, sites, blocks, names, bindings, entities, tunables, procedures,
       plots, writtenStreams, silenced, codePage, hasForeignStrings, ownSourceCount, commandCount,
       startCount, parameterSlots, runsWithoutStart, conducts, tracesAll, features, settings)
#undef FIELDS

constexpr const char* nameOf(const char* const* /*any*/) {
  return "const char*";
}
constexpr const char* nameOf(const std::int64_t* /*any*/) {
  return "std::int64_t";
}
constexpr const char* nameOf(const Problem* /*any*/) {
  return "Problem";
}

/// From a list that the preprocessor has made a string.
std::vector<std::string> wordsOf(const char* list) {
  std::vector<std::string> words;
  std::istringstream rest(list);
  for (std::string word; std::getline(rest >> std::ws, word, ',');)
    words.push_back(word);
  return words;
}

class ProgramWriter {
public:
  ProgramWriter(const Unit& unit, Code& code) : unit_(unit), code_(code) {}

  void write(const Program& program) {
    const auto [names, values] = fieldsOf(program);
    const std::vector<std::string> fields = wordsOf(names);
    std::vector<std::string> lines;
    const auto add = [&](const auto& value) {
      const std::string& field = fields[lines.size()];
      if constexpr (requires { value.begin(); })
        lines.push_back(fmt::format(".{} = {},", field, writeTable(field + "Table", value)));
      else
        lines.push_back(fmt::format(".{} = {},", field, spell(value)));
    };
    std::apply([&](const auto&... value) { (add(value), ...); }, values);
    code_.open("constexpr Program program =");
    for (const std::string& line : lines)
      code_.line("{}", line);
    code_.close(";\n");
  }

private:
  /// Returns the initialiser of a Span of it. C++ has no empty arrays.
  template <class Row>
  std::string writeTable(const std::string& name, Span<Row> rows) {
    if (rows.empty())
      return "{}";
    code_.open("constexpr {} {}[] =", nameOf(rows.begin()), name);
    for (const Row& row : rows)
      code_.line("{},", spell(row));
    code_.close(";\n");
    return name;
  }

  std::string spell(NameId name) const {
    return name != noName ? "name::" + unit_.nameConstant(name) : "noName";
  }
  static std::string spell(EntityKind kind) {
    return fmt::format("EntityKind::{}", typeNameOf(kind));
  }
  static std::string spell(Features /*ofModel*/) { return "features"; }
  static std::string spell(Problem problem) {
    return fmt::format("Problem{{{}}} /* {} */", static_cast<int>(problem), infoOf(problem).name);
  }

  /// A literal for each line.
  static std::string spell(const char* text) {
    std::string literals = "\"";
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      literals += escaped(line) + (*line.end() == '\0' ? ""
                                   : rest.empty()      ? "\\n"
                                                       : "\\n\"\n   \"");
    }
    return literals + '"';
  }

  template <class T>
  std::string spell(const T& value) const {
    if constexpr (std::is_arithmetic_v<T>) {
      return fmt::format("{}", value);
    } else if constexpr (std::is_enum_v<T>) {
      const std::vector<std::string> words = wordsOf(enumeratorsOf(value));
      return words.front() + "::" + words[static_cast<std::size_t>(value) + 1];
    } else {
      const auto spellAll = [&](const auto&... field) { return std::vector{spell(field)...}; };
      return fmt::format("{{{}}}", fmt::join(std::apply(spellAll, fieldsOf(value).second), ", "));
    }
  }

  const Unit& unit_;
  Code& code_;
};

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
  ProgramWriter(unit, code).write(ProgramTables(unit.model).program());
}

} // namespace gpssc::codegen
