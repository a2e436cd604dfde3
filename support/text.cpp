#include "support/text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace gpssc {
namespace {

/// Every `step`th code from `first` to `last` is a capital, with its small letter `distance` on.
struct Capitals {
  int first;
  int last;
  int distance;
  int step = 1;

  bool contains(int code) const {
    return code >= first && code <= last && (code - first) % step == 0;
  }
};

constexpr auto capitalRanges = std::to_array<Capitals>({
    {'A', 'Z', 32},
    // Latin-1
    {0xc0, 0xd6, 32},
    {0xd8, 0xde, 32},
    // Latin Extended-A
    {0x100, 0x12e, 1, 2},
    {0x132, 0x136, 1, 2},
    {0x139, 0x147, 1, 2},
    {0x14a, 0x176, 1, 2},
    {0x178, 0x178, -121},
    {0x179, 0x17d, 1, 2},
    // Greek
    {0x386, 0x386, 38},
    {0x388, 0x38a, 37},
    {0x38c, 0x38c, 64},
    {0x38e, 0x38f, 63},
    {0x391, 0x3a1, 32},
    {0x3a3, 0x3ab, 32},
    {0x3a3, 0x3a3, 31}, // The final sigma, which toLower never reaches.
    // Cyrillic
    {0x400, 0x40f, 80},
    {0x410, 0x42f, 32},
    {0x460, 0x480, 1, 2},
    {0x48a, 0x4be, 1, 2},
    {0x4c0, 0x4c0, 15},
    {0x4c1, 0x4cd, 1, 2},
    {0x4d0, 0x52e, 1, 2},
});

int capitalLetter(int code) {
  for (const Capitals& capitals : capitalRanges)
    if (capitals.contains(code - capitals.distance))
      return code - capitals.distance;
  return code;
}

int smallLetter(int code) {
  for (const Capitals& capitals : capitalRanges)
    if (capitals.contains(code))
      return code + capitals.distance;
  return code;
}

std::string mapLetters(std::string_view text, int (*map)(int)) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [code, size] = firstCharacter(text);
    if (const char32_t mapped = map(static_cast<int>(code)); mapped != code)
      appendCharacter(result, mapped);
    else
      result += text.substr(0, size);
    text.remove_prefix(size);
  }
  return result;
}

} // namespace

std::string toUpper(std::string_view text) {
  return mapLetters(text, capitalLetter);
}

std::string toLower(std::string_view text) {
  return mapLetters(text, smallLetter);
}

std::size_t characterCount(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count)
    text.remove_prefix(firstCharacter(text).size);
  return count;
}

std::size_t byteOffset(std::string_view text, std::size_t characters) {
  std::size_t offset = 0;
  for (; characters > 0 && offset < text.size(); --characters)
    offset += firstCharacter(text.substr(offset)).size;
  return offset;
}

Character firstCharacter(std::string_view text) {
  constexpr Character invalid{replacementCharacter, 1};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80)
    return {lead, 1};

  const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc0 || lead > 0xf4 || text.size() < size)
    return invalid;
  char32_t code = lead & 0x7f >> size;
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xc0) != 0x80)
      return invalid;
    code = code << 6 | (byte & 0x3f);
  }

  const bool overlong = code < (size == 2 ? 0x80U : size == 3 ? 0x800U : 0x10000U);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return overlong || surrogate || code > 0x10ffff ? invalid : Character{code, size};
}

void appendCharacter(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> leadMarks{0, 0xc0, 0xe0, 0xf0};
  int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(leadMarks[trailing] | code >> 6 * trailing);
  while (trailing-- > 0)
    text += static_cast<char>(0x80 | (code >> 6 * trailing & 0x3f));
}

std::string_view trimmed(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::optional<double> readNumber(std::string_view text) {
  if (text.starts_with('+'))
    text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

bool isValidUtf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const Character first = firstCharacter(bytes);
    if (first.code == replacementCharacter && first.size == 1)
      return false;
    bytes.remove_prefix(first.size);
  }
  return true;
}

std::string withValidCharacters(std::string_view bytes) {
  std::string text;
  for (; !bytes.empty(); bytes.remove_prefix(firstCharacter(bytes).size))
    appendCharacter(text, firstCharacter(bytes).code);
  return text;
}

} // namespace gpssc
