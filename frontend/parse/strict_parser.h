// The generated parser, made to reject a statement at its first error or when it nests too deep.
#pragma once

#include "frontend/parse/token.h"

#include <GpssParser.h>

namespace gpssc::frontend {

using Grammar = gpssc_grammar::GpssParser;

[[noreturn]] void rejectNesting(Location location);

class StrictParser {
public:
  /// The parse tree lasts as long as this does.
  explicit StrictParser(const Tokens& tokens);
  ~StrictParser();

  Grammar& grammar() { return *parser_; }
  const Token& tokenOf(const antlr4::Token* token) const { return tokens_[token->getTokenIndex()]; }

private:
  const Tokens& tokens_;
  antlr4::ListTokenSource source_;
  antlr4::BufferedTokenStream stream_;
  std::unique_ptr<Grammar> parser_;
};

} // namespace gpssc::frontend
