#include "session/commands/tunables.h"

#include "runtime/base/value_text.h"
#include "support/suggestion.h"
#include "support/text.h"
#include "support/usage_error.h"

#include <cmath>

namespace gpssc::runtime {

std::string qualifiedName(const TunableInfo& tunable) {
  const bool isNumber = *tunable.name >= '0' && *tunable.name <= '9';
  if (tunable.kind == TunableKind::Savevalue)
    return (isNumber ? "X" : "X$") + std::string(tunable.name);
  return (tunable.kind == TunableKind::Capacity ? "S$" : "") + std::string(tunable.name);
}

std::size_t findTunable(const Program& program, const std::string& option,
                        const std::string& written) {
  const std::string name = toUpper(written);
  std::vector<std::size_t> found;
  bool numbersEntity = false;
  Suggestion suggestion(name);
  for (std::size_t i = 0; i < program.tunables.size(); ++i) {
    const TunableInfo& tunable = program.tunables[i];
    suggestion.consider(tunable.name);
    if (name != tunable.name && name != qualifiedName(tunable))
      continue;
    if (tunable.kind == TunableKind::EntityNumber)
      numbersEntity = true;
    else
      found.push_back(i);
  }
  if (found.size() > 1)
    throw UsageError(option + ' ' + name + " is ambiguous: write " +
                     qualifiedName(program.tunables[found[0]]) + " or " +
                     qualifiedName(program.tunables[found[1]]));
  if (!found.empty())
    return found.front();
  if (numbersEntity)
    throw UsageError(option + " cannot change " + name +
                     ": its EQU gives an entity its number, so change it in the model");
  throw UsageError(option + ' ' + name +
                   ": the model has no EQU, INITIAL savevalue or STORAGE of that name" +
                   suggestion.hint());
}

Value parseTunedValue(const Program& program, const std::string& option, std::size_t index,
                      std::string_view text) {
  const TunableInfo& tunable = program.tunables[index];
  const std::string context = option + ' ' + tunable.name + ": ";
  const bool isCapacity = tunable.kind == TunableKind::Capacity;
  if (!isCapacity && text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
    return fromText(text.substr(1, text.size() - 2));

  const std::optional<double> read = readNumber(text);
  if (!read)
    throw UsageError(context + "'" + std::string(text) + "' is not a number" +
                     (text.find(',') != text.npos ? "; write a decimal point, not a comma"
                      : isCapacity
                          ? ""
                          : "; it cannot be an expression, and a string needs double quotes"));
  const double number = *read;
  if (isCapacity && (number < 1 || number != std::trunc(number)))
    throw UsageError(context + "a storage's capacity is a positive whole number");
  const bool isInteger = text.find_first_of(".eE") == text.npos;
  return isInteger && program.features.has(Feature::NumberTypes) ? Value::integer(number)
                                                                 : Value(number);
}

std::vector<Value> tunedValues(const Program& program,
                               const std::vector<std::string>& definitions) {
  std::vector<Value> values(program.tunables.size());
  for (const std::string& definition : definitions) {
    const std::size_t equals = definition.find('=');
    if (equals == std::string::npos)
      throw UsageError("-D needs NAME=VALUE, not '" + definition + "'");
    const std::size_t index = findTunable(program, "-D", definition.substr(0, equals));
    values[index] =
        parseTunedValue(program, "-D", index, std::string_view(definition).substr(equals + 1));
  }
  return values;
}

} // namespace gpssc::runtime
