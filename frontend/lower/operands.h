// From the operands of a statement to the arguments of its runtime function.
#pragma once

#include "frontend/lower/expressions.h"

namespace gpssc::frontend {

/// Throws a Rejection.
Action lowerAction(Lowering& lowering, const ast::Statement& statement);

/// What the two halves of this job share: the roles of blocks, and the roles of commands.
class OperandLowering {
public:
  OperandLowering(Lowering& lowering, const ast::Statement& statement)
      : lowering_(lowering), model_(lowering.model), exprs_(lowering), statement_(statement) {}

  Expr* argument(const Operand& operand);

private:
  /// Null if the operand is left out and has no default.
  Expr* undeferred(const Operand& operand);
  Expr* blockRole(const Operand& operand, const ast::Expr* written);
  Expr* commandRole(const Operand& operand, const ast::Expr* written);

  const ast::Expr& at(char field) const { return *statement_.operand(field); }
  Expr* keyword(Keyword word) { return model_.make(Type::Keyword, word); }
  Expr* defer(Type type, Expr* body) { return model_.make(type, Deferral{body}); }
  Expr* stream(std::int64_t number);

  Expr* time(const ast::Expr* mean, std::int64_t streamNumber);
  Expr* modifiedValue(const ast::Expr& value);
  Expr* stateTest(const StateTest& test, Expr* attribute);
  Expr* searchAttribute(const ast::Expr* snaClass);
  Expr* memberAttribute(const ast::Expr& written);
  Expr* rank(const ast::Expr& written);

  std::size_t listTunable(TunableKind kind, const std::string& name);
  Expr* tunable(TunableKind kind, const std::string& name, Expr* written);
  Expr* initialValue(const ast::Expr* written);
  Expr* functionType(const ast::Expr& written);
  Expr* points();
  Expr* extents();
  Expr* seeds();
  Expr* experiment(const ast::Expr* written);

  Lowering& lowering_;
  Model& model_;
  Expressions exprs_;
  const ast::Statement& statement_;
};

} // namespace gpssc::frontend
