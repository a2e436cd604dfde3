#include "frontend/parse/mistakes.h"

#include "frontend/language/language.h"
#include "frontend/language/lookalikes.h"
#include "frontend/source/diagnostics.h"
#include "frontend/source/limits.h"
#include "support/suggestion.h"
#include "support/text.h"

#include <set>

namespace gpssc::frontend {
namespace {

bool isGpssHVerb(const std::string& word) {
  static const std::set<std::string_view> verbs = {
      "BCALL",  "BCLEAR",   "BGETLIST",  "BLET",  "BPUTPIC",    "BPUTSTRING", "BRESET",
      "BRMULT", "BSTORAGE", "ENDDO",     "ENDIF", "FILEDEF",    "GETLIST",    "INTEGER",
      "LET",    "PUTPIC",   "PUTSTRING", "REAL",  "REALLOCATE", "UNLIST"};
  return verbs.contains(word);
}

std::string quoted(const Token& token) {
  const Character first = firstCharacter(token.text);
  if (first.code < ' ' || first.code == 0x7f)
    return "control character";
  return '\'' + token.text.substr(0, byteOffset(token.text, 40)) + '\'';
}

} // namespace

void checkTokens(const Tokens& tokens) {
  for (const Token& token : tokens) {
    if (token.text.find("\xef\xbf\xbd") != std::string::npos)
      reject(Problem::Encoding, token.location,
             "this is not text in the file's character set; name the right one with --encoding");
    if (token.is(Lex::NAME, Lex::LABEL) && characterCount(token.text) > limits::nameLength)
      reject(Problem::Limit, token.location,
             "the name is longer than " + std::to_string(limits::nameLength) +
                 " characters, which is the limit");
  }
}

void rejectLineWithoutVerb(const Tokens& tokens) {
  const Tokens head(tokens.begin(),
                    tokens.begin() + std::min<std::ptrdiff_t>(std::ssize(tokens), 2));
  checkTokens(head);
  if (head.size() == 2 && head[0].is(Lex::NUMBER) && head[1].is(Lex::COMMA))
    reject(Problem::FunctionPoints, head[0].location,
           "these points belong to no FUNCTION, or are more than its operand B says");
  for (const Token& token : head) {
    if (isVerb(latinised(token.text)) && !isVerb(token.text))
      rejectMixedAlphabets(token.text, token.location);
    if (isGpssHVerb(token.text) || token.text == "&")
      reject(Problem::OtherDialect, token.location,
             quoted(token) + " is GPSS/H; gpssc takes GPSS World models");
  }
  for (const Token& token : head) {
    Suggestion suggestion(token.text);
    for (const Form& form : allForms())
      suggestion.consider(form.verb);
    for (const char* verb : {"INCLUDE", "SIMULATE", "PROCEDURE", "EXPERIMENT"})
      suggestion.consider(verb);
    // In `Serve SIEZE Till`, the word nearest the operands is the one that was meant as a verb.
    const bool nextMayBeVerb = &token == &head.front() && tokens.size() > 2 &&
                               tokens[1].is(Lex::NAME) && tokens[2].followsBlank &&
                               tokens[1].text.size() > 3;
    if (token.is(Lex::NAME) && !suggestion.best().empty() && !nextMayBeVerb)
      reject(Problem::UnknownVerb, token.location,
             quoted(token) + " is not a block or a command" + suggestion.hint());
  }
  reject(Problem::UnknownVerb, head[0].location,
         "this line has no block or command; a comment needs a ; before it");
}

void rejectUnexpected(const Tokens& tokens, std::size_t index, const std::string& expected) {
  if (index >= tokens.size()) {
    Location end = tokens.back().location;
    end.column += static_cast<std::uint32_t>(characterCount(tokens.back().text));
    reject(Problem::Syntax, end,
           expected.empty() ? "the statement is not complete" : "expected " + expected);
  }
  const Token& token = tokens[index];
  if (token.text == "&" && index + 1 < tokens.size() && !tokens[index + 1].followsBlank)
    reject(Problem::OtherDialect, token.location,
           "a variable with & is GPSS/H; gpssc takes GPSS World models");
  if (token.is(Lex::DOLLAR) && index > 0 && tokens[index - 1].is(Lex::NAME)) {
    const Token& word = tokens[index - 1];
    if (isSnaClass(latinised(word.text)) && !isSnaClass(word.text))
      rejectMixedAlphabets(word.text, word.location);
    if (!isSnaClass(word.text))
      reject(Problem::Syntax, word.location, quoted(word) + " is not an SNA class");
  }
  if (token.text == "\"")
    reject(Problem::Syntax, token.location, "this string has no closing quote");
  reject(Problem::Syntax, token.location,
         expected.empty() ? "unexpected " + quoted(token)
                          : "expected " + expected + " before " + quoted(token));
}

} // namespace gpssc::frontend
