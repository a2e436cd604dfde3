// Cuts a file into the tokens of one line or one procedure at a time.
#pragma once

#include "frontend/parse/token.h"

namespace gpssc::frontend {

class Scanner {
public:
  Scanner(const SourceFile& source, FileId file, bool starMultiplies);

  bool atEnd() const { return line_ > source_.lineCount(); }

  /// The next line up to its semicolon, or, if that starts a procedure, the whole procedure. A
  /// comment line gives no tokens but its line number. After a Rejection, scanning goes on with the
  /// next line.
  Tokens next();

  /// The words that follow the last procedure on its last line.
  const Tokens& afterProcedure() const { return afterProcedure_; }

private:
  void moveToLine(std::uint32_t line);
  Token lex();
  Token lexAfterComments();
  void scanRestOfLine(Tokens& tokens);
  void scanProcedure(Tokens& tokens);
  Token lexInProcedure(const Token& last);

  const SourceFile& source_;
  FileId file_;
  Tokens afterProcedure_;
  bool starMultiplies_;
  antlr4::ANTLRInputStream input_;
  Lex lexer_;
  std::vector<std::size_t> lineStarts_; ///< In characters.
  std::uint32_t line_ = 1;              ///< The next to scan.
};

} // namespace gpssc::frontend
