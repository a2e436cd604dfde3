#include "frontend/language/help.h"

#include "support/text.h"

#include <fmt/format.h>

namespace gpssc::frontend {
namespace {

/// A, [A], BOTH or X$A. Empty if the form has none.
std::string placeholder(const Form& form, char field) {
  const Operand* operand = form.operand(field);
  if (operand == nullptr)
    return "";
  if (operand->role == Role::Selector)
    return std::string(operand->words);
  std::string text(1, field);
  for (const Operand& selector : form.operands)
    if (selector.field == field && !selector.snaClass.empty())
      text.insert(0, std::string(selector.snaClass) + '$');
  return operand->isRequired ? text : '[' + text + ']';
}

} // namespace

std::string signatureOf(const Form& form) {
  std::string text = form.operand(labelField) != nullptr ? "NAME " : "";
  text += form.verb;
  if (form.operand(operatorField) != nullptr)
    text += ' ' + placeholder(form, operatorField);
  text += ' ';
  for (const char field : operandFields)
    text += placeholder(form, field) + ',';
  return text.substr(0, text.find_last_not_of(", ") + 1);
}

std::string describe(const Operand& operand) {
  std::string text = fmt::format("`{}`: {}", operand.field, operand.meaning);
  if (!operand.words.empty())
    text += " (`" + replaced(operand.words, ' ', "`, `") + "`)";
  if (operand.fallback)
    text += fmt::format("; {:g} if left out", *operand.fallback);
  return text;
}

} // namespace gpssc::frontend
