// Finds the fields of a statement among the tokens of its line.
//
// GPSS separates fields with blanks, lets a verb be a label, and needs no sign before a comment, so
// this takes knowledge of the verbs. What it leaves is free of those quirks and has a plain
// grammar.
#pragma once

#include "frontend/parse/ast.h"
#include "frontend/parse/token.h"
#include "frontend/source/diagnostics.h"

namespace gpssc::frontend {

/// Drops a line number, and marks the label and the verb. It notes those two in `statement`.
void findVerb(Tokens& tokens, ast::Statement& statement);

/// Marks the operator, puts a comma where a blank separates operands, and cuts off a comment.
void findOperands(Tokens& tokens, ast::Statement& statement, Diagnostics& diagnostics);

/// For a line of a function's data: drops a line number, puts a slash where a blank separates
/// points, and cuts off a comment.
void findPoints(Tokens& tokens);

} // namespace gpssc::frontend
