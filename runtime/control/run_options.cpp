#include "runtime/control/run_options.h"

#include "runtime/core/value_text.h"
#include "support/suggestion.h"
#include "support/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace gpssc::runtime {
namespace {

void checkStart(const Program& program, const RunOptions& options) {
  if (options.start && program.startCount > 1)
    throw UsageError("--start needs a model with at most one START, and this one has " +
                     std::to_string(program.startCount));
  if (options.start || program.startCount > 0 || program.runsWithoutStart)
    return;
  const bool hasExperiment = std::ranges::any_of(program.procedures, &ProcedureInfo::isExperiment);
  throw UsageError(
      std::string("the model has no START; give the termination count with --start N") +
      (hasExperiment ? ", or add a CONDUCT command for its experiment" : ""));
}

/// As it is written with -D when the bare name would be ambiguous.
std::string qualifiedName(const Tunable& tunable) {
  const bool isNumber = *tunable.name >= '0' && *tunable.name <= '9';
  if (tunable.kind == TunableKind::Savevalue)
    return (isNumber ? "X" : "X$") + std::string(tunable.name);
  return (tunable.kind == TunableKind::Capacity ? "S$" : "") + std::string(tunable.name);
}

std::size_t findTunable(const Program& program, const std::string& name) {
  std::vector<std::size_t> found;
  bool numbersEntity = false;
  Suggestion suggestion(name);
  for (std::size_t i = 0; i < program.tunables.size(); ++i) {
    const Tunable& tunable = program.tunables[i];
    suggestion.consider(tunable.name);
    if (name != tunable.name && name != qualifiedName(tunable))
      continue;
    if (tunable.kind == TunableKind::EntityNumber)
      numbersEntity = true;
    else
      found.push_back(i);
  }
  if (found.size() > 1)
    throw UsageError("-D " + name + " is ambiguous: write " +
                     qualifiedName(program.tunables[found[0]]) + " or " +
                     qualifiedName(program.tunables[found[1]]));
  if (!found.empty())
    return found.front();
  if (numbersEntity)
    throw UsageError("-D cannot change " + name +
                     ": its EQU gives an entity its number, so change it in the model");
  throw UsageError("-D " + name +
                   ": the model has no EQU, INITIAL savevalue or STORAGE of that name" +
                   suggestion.hint());
}

Value parseValue(const Program& program, const Tunable& tunable, std::string_view text) {
  const std::string context = "-D " + std::string(tunable.name) + ": ";
  const bool isCapacity = tunable.kind == TunableKind::Capacity;
  if (!isCapacity && text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
    return fromText(text.substr(1, text.size() - 2));

  const std::string_view digits = text.starts_with('+') ? text.substr(1) : text;
  double number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || !std::isfinite(number))
    throw UsageError(context + "'" + std::string(text) + "' is not a number" +
                     (text.find(',') != text.npos ? "; write a decimal point, not a comma"
                      : isCapacity                ? ""
                                                  : "; a string needs double quotes"));
  if (isCapacity && (number < 1 || number != std::trunc(number)))
    throw UsageError(context + "a storage's capacity is a positive whole number");
  const bool isInteger = text.find_first_of(".eE") == text.npos;
  return isInteger && program.features.has(Feature::NumberTypes) ? Value::integer(number)
                                                                 : Value(number);
}

} // namespace

std::vector<Value> applyOptions(const Program& program, const RunOptions& options) {
  std::vector<Value> values(program.tunables.size());
  for (const std::string& definition : options.definitions) {
    const std::size_t equals = definition.find('=');
    if (equals == std::string::npos)
      throw UsageError("-D needs NAME=VALUE, not '" + definition + "'");
    const std::size_t index = findTunable(program, toUpper(definition.substr(0, equals)));
    values[index] = parseValue(program, program.tunables[index],
                               std::string_view(definition).substr(equals + 1));
  }
  checkStart(program, options);
  return values;
}

} // namespace gpssc::runtime
