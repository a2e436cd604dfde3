// Finds the fields of a statement among the tokens of its line.
//
// GPSS separates fields with blanks, lets a verb be a label, and needs no sign before a comment, so
// this takes knowledge of the verbs. What it leaves is free of those quirks and has a plain
// grammar.
#pragma once

#include "frontend/parse/ast.h"
#include "frontend/parse/token.h"
#include "frontend/source/diagnostics.h"
#include "support/vocabulary.h"

namespace gpssc::frontend {

/// Drops a line number, and marks the label and the verb. It notes those two in `statement`.
void findVerb(Tokens& tokens, ast::Statement& statement);

/// Marks the operator, puts a comma where a blank separates operands, and cuts off a comment.
/// Returns that comment.
Tokens findOperands(Tokens& tokens, ast::Statement& statement, const Settings& settings,
                    Diagnostics& diagnostics);

/// For a line of a function's data: drops a line number, puts a slash where a blank separates
/// points, and cuts off a comment.
/// Returns that comment.
Tokens findPoints(Tokens& tokens);

/// Notes in `statement` whether a comment with no semicolon reads like another statement.
void findJoinedStatement(const Tokens& comment, std::string_view line, ast::Statement& statement);

} // namespace gpssc::frontend
