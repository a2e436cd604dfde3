#include "library/procedures/strings.h"

#include "runtime/base/error.h"
#include "support/text.h"

#include <algorithm>
#include <boost/algorithm/searching/knuth_morris_pratt.hpp>
#include <cstring>

namespace gpssc::runtime::strings {
namespace {

constexpr std::string_view blanks = " \t";

void checkSize(std::size_t bytes) {
  if (bytes > longest)
    fail("a string would be longer than the limit of {} MiB", longest >> 20);
}

/// Beyond this every count and offset has the same effect, and within it nothing overflows.
std::int64_t bounded(std::int64_t number) {
  constexpr std::int64_t bound = std::int64_t{1} << 32;
  return std::clamp(number, -bound, bound);
}

std::size_t asCount(std::int64_t number) {
  return std::max<std::int64_t>(bounded(number), 0);
}

std::string_view take(std::string_view text, std::int64_t characters) {
  return text.substr(0, byteOffset(text, asCount(characters)));
}

std::string_view drop(std::string_view text, std::int64_t characters) {
  return text.substr(byteOffset(text, asCount(characters)));
}

std::string_view dropLeading(std::string_view text, std::string_view unwanted) {
  return text.substr(std::min(text.find_first_not_of(unwanted), text.size()));
}

/// Writes `insert` over `source`, `start` characters in. What falls before the beginning is lost.
std::string overlay(std::string_view insert, std::string_view source, std::int64_t start) {
  const std::string_view before = take(source, start);
  const std::size_t padding = asCount(start - length(before));
  const std::string_view shown = drop(insert, -start);
  const std::string_view after = drop(source, start + length(insert));
  checkSize(before.size() + padding + shown.size() + after.size());

  std::string result(before);
  result.append(padding, ' ').append(shown).append(after);
  return result;
}

} // namespace

std::string align(std::string_view insert, std::string_view source, std::int64_t offset) {
  return overlay(insert, source, bounded(offset) - length(insert));
}

std::string place(std::string_view insert, std::string_view source, std::int64_t offset) {
  return overlay(insert, source, bounded(offset) - 1);
}

std::string catenate(std::string_view first, std::string_view second) {
  checkSize(first.size() + second.size());
  return std::string(first).append(second);
}

std::string copies(std::string_view source, std::int64_t count) {
  const std::size_t size = source.size() * asCount(count);
  checkSize(size);
  std::string result;
  result.reserve(size);
  while (result.size() < size)
    result += source;
  return result;
}

std::int64_t find(std::string_view wanted, std::string_view source) {
  if (wanted.empty())
    return 1;
  if (wanted.size() > source.size())
    return 0;
  // Unlike string_view::find, it takes linear time on repetitive text.
  const auto found = boost::algorithm::knuth_morris_pratt_search(source.begin(), source.end(),
                                                                 wanted.begin(), wanted.end())
                         .first;
  return found != source.end() ? length({source.begin(), found}) + 1 : 0;
}

std::string left(std::string_view source, std::int64_t count) {
  return std::string(take(source, count));
}

std::string right(std::string_view source, std::int64_t count) {
  return std::string(drop(source, length(source) - bounded(count)));
}

std::string substring(std::string_view source, std::int64_t offset, std::int64_t count) {
  return left(drop(source, bounded(offset) - 1), count);
}

std::int64_t length(std::string_view source) {
  return static_cast<std::int64_t>(characterCount(source));
}

std::string lowercase(std::string_view source) {
  return toLower(source);
}

std::string uppercase(std::string_view source) {
  return toUpper(source);
}

std::int64_t compare(std::string_view first, std::string_view second) {
  return std::clamp(first.compare(second), -1, 1);
}

std::string trim(std::string_view source) {
  return std::string(trimmed(source));
}

std::string word(std::string_view source, std::int64_t number) {
  for (; number >= 1 && !source.empty(); --number) {
    source = dropLeading(source, blanks);
    const std::string_view next = source.substr(0, source.find_first_of(blanks));
    if (number == 1)
      return std::string(next);
    source.remove_prefix(next.size());
  }
  return "";
}

} // namespace gpssc::runtime::strings
