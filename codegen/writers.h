// Writes a Model's expressions, procedures and tables as C++.
//
// C++ leaves the order of a call's arguments open, and in GPSS it decides every random draw. So
// each argument with an effect, but the last, goes into a constant first. A deferred operand
// becomes a function of its own.
#pragma once

#include "codegen/cpp_text.h"
#include "codegen/cpp_tree.h"
#include "frontend/model/model.h"

#include <fmt/format.h>

#include <utility>

namespace gpssc::codegen {

/// What all the functions of one file share.
struct Unit {
  const frontend::Model& model;
  /// For the functions that run while transactions move.
  std::string_view hotAttributes;
  /// The functions of deferred operands, which must come before those that use them.
  cpp::Body operandFunctions = {};
  std::unordered_map<const frontend::Expr*, std::string> operandNames = {};

  std::string nameConstant(NameId name) const;
  std::string bindingConstant(std::size_t binding) const;
  std::string procedureFunction(std::size_t procedure) const;
  /// The statement as a comment.
  std::string commentFor(SiteId site) const;
};

std::string_view cppType(frontend::Type type);
std::string localName(const frontend::Procedure& procedure, std::size_t index);

/// The body of a function that only returns `value`.
cpp::Body writeGetter(Unit& unit, const std::string& name, const frontend::Expr& value);

/// For the body of one function.
class ExpressionWriter {
public:
  /// `owner` is the function's name. Where `hasTransaction`, x is the active transaction.
  ExpressionWriter(Unit& unit, std::string owner, bool hasTransaction,
                   const frontend::Procedure* procedure = nullptr)
      : unit_(unit), owner_(std::move(owner)), hasTransaction_(hasTransaction),
        procedure_(procedure) {}

  cpp::Term write(const frontend::Expr& expr);
  /// `first` is an argument before those of `arguments`, or empty.
  cpp::Term call(std::string_view function, const std::string& first,
                 const frontend::Exprs& arguments);
  /// The statements that must come before what has been written.
  cpp::Body takePrelude() { return std::exchange(prelude_, {}); }

  /// Whether it has declared a constant that has a destructor.
  bool holdsValues() const { return holdsValues_; }

private:
  cpp::Term constantFor(const frontend::Expr& expr);
  cpp::Term entity(const frontend::EntityRef& reference);
  cpp::Term deferral(const frontend::Expr& expr);
  cpp::Term list(const frontend::Expr& expr);
  bool isInert(const frontend::Expr& expr) const;

  Unit& unit_;
  cpp::Body prelude_;
  std::string owner_;
  bool hasTransaction_;
  const frontend::Procedure* procedure_;
  bool holdsValues_ = false;
  std::size_t temporaries_ = 0;
  std::size_t operands_ = 0;
};

/// The functions of the blocks, the table `entries` of them, and `moveNext`.
cpp::Body writeBlocks(Unit& unit);

/// Writes a PLUS procedure as a C++ function.
std::string procedureHeading(const Unit& unit, std::size_t index);
cpp::Body writeProcedure(Unit& unit, std::size_t index);

/// The features as an expression that is empty, or starts with " | ".
std::string moreFeatures(Features features);

/// Its features, and a constant for each name and binding.
void writeConstants(const Unit& unit, cpp::Body& file);

/// A Program called `program`.
void writeProgram(const Unit& unit, cpp::Body& file);

} // namespace gpssc::codegen
