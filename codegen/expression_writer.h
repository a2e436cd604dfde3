// Writes a Model's expressions as C++.
//
// C++ leaves the order of a call's arguments open, and in GPSS it decides every random draw. So
// each argument with an effect, but the last, goes into a constant first. A deferred operand
// becomes a function of its own.
#pragma once

#include "codegen/cpp_text.h"
#include "frontend/model/model.h"

namespace gpssc::codegen {

/// What all the functions of one file share.
struct Unit {
  const frontend::Model& model;
  /// For the functions that run while transactions move.
  std::string_view hotAttributes;
  /// The functions of deferred operands, which must come before those that use them.
  Code operandFunctions = {};
  std::unordered_map<const frontend::Expr*, std::string> operandNames = {};

  std::string nameConstant(NameId name) const;
  std::string bindingConstant(std::size_t binding) const;
  std::string procedureFunction(std::size_t procedure) const;
  /// The statement as a comment.
  std::string commentFor(SiteId site) const;
};

std::string_view cppType(frontend::Type type);
std::string localName(const frontend::Procedure& procedure, std::size_t index);

/// For the body of one function.
class ExpressionWriter {
public:
  /// `owner` is the function's name. Where `hasTransaction`, x is the active transaction.
  ExpressionWriter(Unit& unit, Code& body, std::string owner, bool hasTransaction,
                   const frontend::Procedure* procedure = nullptr)
      : unit_(unit), body_(body), owner_(std::move(owner)), hasTransaction_(hasTransaction),
        procedure_(procedure) {}

  /// It may first write statements to the body.
  std::string write(const frontend::Expr& expr);

  /// `first` is an argument before those of `arguments`, or empty.
  std::string call(std::string_view function, std::string_view first,
                   const frontend::Exprs& arguments);

  /// Whether it has declared a constant that has a destructor.
  bool holdsValues() const { return holdsValues_; }

private:
  std::string constantFor(const frontend::Expr& expr);
  std::string entity(const frontend::EntityRef& reference);
  std::string deferral(const frontend::Expr& expr);
  std::string list(const frontend::Expr& expr);
  bool isInert(const frontend::Expr& expr) const;

  Unit& unit_;
  Code& body_;
  std::string owner_;
  bool hasTransaction_;
  const frontend::Procedure* procedure_;
  bool holdsValues_ = false;
  std::size_t temporaries_ = 0;
  std::size_t operands_ = 0;
};

} // namespace gpssc::codegen
