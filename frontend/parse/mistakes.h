// Names the likely cause when a line cannot be parsed.
#pragma once

#include "frontend/parse/token.h"

namespace gpssc::frontend {

[[noreturn]] void rejectLineWithoutVerb(const Tokens& tokens);

/// The parser could not go on at `tokens[index]`, or at the end if there is no such token.
/// `expected` is what would have done there, if that is one thing.
[[noreturn]] void rejectUnexpected(const Tokens& tokens, std::size_t index,
                                   const std::string& expected);

/// An operator of mathematics or of another language, such as ± or AND.
bool isForeignOperator(const Token& token);

/// Rejects a token that was not decoded or is too long.
void checkTokens(const Tokens& tokens);

} // namespace gpssc::frontend
