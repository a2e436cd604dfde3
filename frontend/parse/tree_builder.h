// Runs the ANTLR parser on the tokens of one statement, and makes its syntax tree.
#pragma once

#include "frontend/parse/ast.h"
#include "frontend/parse/token.h"

namespace gpssc::frontend {

// Each throws a Rejection at the first error.
void parseOperands(const Tokens& tokens, ast::Statement& statement);
std::vector<ast::Point> parsePoints(const Tokens& tokens);
ast::Procedure parseProcedure(const Tokens& tokens);

} // namespace gpssc::frontend
