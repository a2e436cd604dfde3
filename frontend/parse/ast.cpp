#include "frontend/parse/ast.h"

#include <array>
#include <span>

namespace gpssc::frontend::ast {
namespace {

std::string print(const Expr& expr);

std::string list(std::string_view head, std::span<const Expr> operands) {
  std::string text = '(' + std::string(head);
  for (const Expr& operand : operands)
    text += ' ' + print(operand);
  return text + ')';
}

std::string print(const Expr& expr) {
  using enum Expr::Kind;
  switch (expr.kind) {
  case Number:
  case Name:
    return expr.text;
  case String:
    return '"' + expr.text + '"';
  case Sna:
    return list("sna " + expr.text, expr.operands);
  case Group:
    return list("group", expr.operands);
  case Negation:
    return list("-", expr.operands);
  case Operation:
    return list(expr.text, expr.operands);
  case Call:
    return list("call " + expr.text, expr.operands);
  case Element:
    break;
  }
  return list("element " + expr.text, expr.operands);
}

std::string print(const Statement& statement) {
  std::string text = std::to_string(statement.verb.location.line) + ": ";
  if (statement.label)
    text += statement.label.text + ": ";
  text += statement.verb.text;
  if (statement.operatorWord)
    text += ' ' + statement.operatorWord.text;
  for (char field = 'A'; field <= 'H'; ++field)
    if (const Expr* operand = statement.operand(field))
      text += std::string{' ', field, '='} + print(*operand) +
              (field == 'A' ? statement.sign.text : "");
  for (const Point& point : statement.points)
    text += " [" + print(point.x) + ' ' + print(point.y) + ']';
  return text + '\n';
}

void print(const PlusStatement& statement, std::size_t depth, std::string& text) {
  static constexpr auto heads = std::to_array<std::string_view>(
      {"begin", "if", "while", "goto ", "label ", "return", "temporary", "assign", "invoke"});
  const std::string head =
      std::string(heads[static_cast<std::size_t>(statement.kind)]) + statement.label;
  text += std::string(2 * depth, ' ') + list(head, statement.expressions) + '\n';
  for (const PlusStatement& inner : statement.body)
    print(inner, depth + 1, text);
}

} // namespace

std::string print(const Model& model) {
  std::string text;
  for (const Procedure& procedure : model.procedures) {
    text += std::to_string(procedure.name.location.line) +
            (procedure.isExperiment ? ": EXPERIMENT " : ": PROCEDURE ") + procedure.name.text;
    for (const Word& parameter : procedure.parameters)
      text += ' ' + parameter.text;
    text += '\n';
    print(procedure.body, 1, text);
  }
  for (const Statement& statement : model.statements)
    text += print(statement);
  return text;
}

} // namespace gpssc::frontend::ast
