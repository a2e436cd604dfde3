#include "frontend/language/lookalikes.h"

#include "frontend/source/diagnostics.h"
#include "support/text.h"

namespace gpssc::frontend {
namespace {

/// 0 if it has none.
char latinTwin(char32_t letter) {
  constexpr std::u32string_view cyrillic = U"АВСЕНІЈКМОРЅТХУ";
  constexpr std::string_view latin = "ABCEHIJKMOPSTXY";
  const std::size_t index = cyrillic.find(letter);
  return index != cyrillic.npos ? latin[index] : '\0';
}

} // namespace

std::string latinised(std::string_view word) {
  std::string result;
  while (!word.empty()) {
    const Character first = firstCharacter(word);
    if (const char twin = latinTwin(first.code))
      result += twin;
    else
      result += word.substr(0, first.size);
    word.remove_prefix(first.size);
  }
  return result;
}

void rejectMixedAlphabets(std::string_view word, Location location) {
  const std::string meant = latinised(word);
  for (; latinTwin(firstCharacter(word).code) == '\0'; ++location.column)
    word.remove_prefix(firstCharacter(word).size);
  reject(Problem::MixedAlphabets, location,
         "this letter is the Cyrillic " + std::string(word.substr(0, firstCharacter(word).size)) +
             "; type " + meant + " in Latin letters");
}

} // namespace gpssc::frontend
