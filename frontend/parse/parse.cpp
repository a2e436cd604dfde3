#include "frontend/parse/parse.h"

#include "frontend/language/language.h"
#include "frontend/parse/fields.h"
#include "frontend/parse/scanner.h"
#include "frontend/parse/tree_builder.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace gpssc::frontend {
namespace {

/// The 24 of C24, or 0 if the statement is not a well-formed FUNCTION.
std::size_t pointsPromised(const ast::Statement& statement) {
  const ast::Expr* type = statement.verb.text == "FUNCTION" ? statement.operand('B') : nullptr;
  std::size_t count = 0;
  if (type != nullptr && !type->word().empty())
    std::from_chars(type->word().begin() + 1, type->word().end(), count);
  return count;
}

bool looksLikePoints(const Tokens& tokens) {
  const auto comma = std::ranges::find(tokens, std::size_t{Lex::COMMA}, &Token::type);
  return comma != tokens.end() && std::none_of(tokens.begin(), comma, [](const Token& token) {
           return token.is(Lex::PROCEDURE, Lex::EXPERIMENT) || isVerb(token.text);
         });
}

/// As in 0,5,2: two commas with no slash between them.
void checkForDecimalComma(const Tokens& tokens) {
  if (std::ranges::any_of(tokens, [](const Token& token) { return token.is(Lex::LPAREN); }))
    return;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i)
    if (tokens[i].is(Lex::COMMA) && tokens[i + 1].is(Lex::NUMBER) && tokens[i + 2].is(Lex::COMMA))
      reject(Problem::DecimalComma, tokens[i].location,
             "a point is x,y, and this has more commas; a number needs a decimal point");
}

class FileParser {
public:
  FileParser(const SourceFile& source, FileId file, bool starMultiplies, Diagnostics& diagnostics)
      : source_(source), scanner_(source, file, starMultiplies), diagnostics_(diagnostics) {}

  ast::Model parseAll() && {
    while (!scanner_.atEnd() && !(diagnostics_.isFull() && diagnostics_.hasErrors())) {
      recovering(diagnostics_, [&] {
        try {
          parseNext();
        } catch (Rejection& rejection) {
          blameCharset(rejection.diagnostic);
          throw;
        }
      });
    }
    endFunction();
    return std::move(model_);
  }

private:
  void parseNext() {
    Tokens tokens = scanner_.next();
    if (tokens.empty())
      return;
    if (awaitsPoints_ && looksLikePoints(tokens)) {
      addPoints(tokens);
      return;
    }
    endFunction();
    if (tokens.front().is(Lex::PROCEDURE, Lex::EXPERIMENT))
      model_.procedures.push_back(parseProcedure(tokens));
    else
      addStatement(tokens);
  }

  void addStatement(Tokens& tokens) {
    ast::Statement head;
    findVerb(tokens, head);
    if (head.verb.text == "SIMULATE" || head.verb.text == "END")
      return;
    ast::Statement& statement = model_.statements.emplace_back(std::move(head));
    awaitsPoints_ = statement.verb.text == "FUNCTION";
    statement.isBroken = true;
    findOperands(tokens, statement, diagnostics_);
    parseOperands(tokens, statement);
    statement.isBroken = false;
  }

  void addPoints(Tokens& tokens) {
    ast::Statement& function = model_.statements.back();
    const bool wasBroken = std::exchange(function.isBroken, true);
    findPoints(tokens);
    checkForDecimalComma(tokens);
    std::ranges::move(parsePoints(tokens), std::back_inserter(function.points));
    function.isBroken = wasBroken;
    if (const std::size_t promised = pointsPromised(function);
        promised != 0 && function.points.size() >= promised)
      endFunction();
  }

  void endFunction() {
    if (!std::exchange(awaitsPoints_, false))
      return;
    ast::Statement& function = model_.statements.back();
    const std::size_t promised = pointsPromised(function);
    if (function.isBroken || promised == 0 || function.points.size() == promised)
      return;
    function.isBroken = true;
    diagnostics_.report(Problem::FunctionPoints, function.operand('B')->location,
                        "this promises " + std::to_string(promised) + " points, but " +
                            std::to_string(function.points.size()) + " follow");
  }

  /// Letters in a wrongly guessed character set come out as signs, or as other letters.
  void blameCharset(Diagnostic& diagnostic) const {
    const std::string_view line = source_.line(diagnostic.location.line);
    const bool isAscii = std::ranges::all_of(line.substr(0, line.find(';')), [](char byte) {
      return static_cast<unsigned char>(byte) < 0x80;
    });
    if (!source_.charsetKnown() && !isAscii && diagnostic.problem != Problem::Encoding)
      diagnostic.message += " (if the line looks garbled, name its character set with --encoding)";
  }

  const SourceFile& source_;
  Scanner scanner_;
  Diagnostics& diagnostics_;
  ast::Model model_;
  bool awaitsPoints_ = false; ///< The last statement is a FUNCTION that is not yet complete.
};

} // namespace

ast::Model parse(const Sources& sources, FileId file, bool starMultiplies,
                 Diagnostics& diagnostics) {
  return FileParser(sources[file], file, starMultiplies, diagnostics).parseAll();
}

} // namespace gpssc::frontend
