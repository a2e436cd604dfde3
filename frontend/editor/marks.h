// What each stretch of a model's text is. A statement that does not parse is read word by word.
#pragma once

#include "frontend/translate.h"

namespace gpssc::frontend {

struct Mark {
  enum class Kind : std::uint8_t { Verb, Keyword, Sna, Procedure, Name, Number, String, Comment };

  TextSpan span;
  Kind kind;
  std::string text = {}; ///< Of a word, in upper case.
  /// What a name stands for here, as in "label", "queue" or "value"; empty if the place does not
  /// say.
  std::string sense = {};
  bool isDefinition = false;
  std::size_t scope = 0; ///< For a procedure's own name: that procedure, counted from 1.

  bool isSameName(const Mark& other) const {
    return kind == Kind::Name && other.kind == kind && text == other.text && scope == other.scope;
  }
};

/// In the order of the text, and none overlaps another.
std::vector<Mark> findMarks(const Translation& translation);

/// As in Mark, for an operand or an argument.
std::string senseOf(Role role);
/// The same, for the entity of an SNA.
std::string senseOf(const Primitive& sna);

bool isNameCharacter(char32_t code);

} // namespace gpssc::frontend
