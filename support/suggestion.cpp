#include "support/suggestion.h"

#include "support/text.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace gpssc {
std::u32string charactersOf(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const Character first = firstCharacter(text);
    characters += first.code;
    text.remove_prefix(first.size);
  }
  return characters;
}

std::size_t editDistance(const std::u32string& a, const std::u32string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> twoAbove = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    twoAbove.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], twoAbove[j - 2] + 1);
    }
  }
  return row.back();
}

Suggestion::Suggestion(std::string_view word)
    : word_(charactersOf(word)), distanceToBeat_(std::min<std::size_t>(word_.size() / 3, 3) + 1) {}

void Suggestion::consider(std::string_view candidate) {
  constexpr std::size_t longestWord = 40;
  const std::size_t length = characterCount(candidate);
  if (length > longestWord ||
      std::max(length, word_.size()) - std::min(length, word_.size()) >= distanceToBeat_)
    return;
  const std::size_t distance = editDistance(word_, charactersOf(candidate));
  if (distance > 0 && distance < distanceToBeat_) {
    distanceToBeat_ = distance;
    best_ = candidate;
  }
}

} // namespace gpssc
