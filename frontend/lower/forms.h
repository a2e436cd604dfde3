// Checks a statement against the forms of its verb in language.def.
#pragma once

#include "frontend/model/model.h"
#include "frontend/parse/ast.h"

namespace gpssc::frontend {

/// GPSS World takes a blank for a comma. So if a comment with no semicolon starts with labels where
/// destinations belong, this is the statement with those as operands.
std::optional<ast::Statement> withTrailingLabels(const ast::Statement& statement,
                                                 const Model& model);

/// The form that applies. Throws a Rejection unless the statement has all that the form needs and
/// nothing that it does not take.
const Form& checkedForm(const ast::Statement& statement, const Model& model);

/// The keyword that is written in `field`, if any.
std::string_view wordIn(const ast::Statement& statement, char field);

} // namespace gpssc::frontend
