// The string procedures of the PLUS library (manual 8.3.4).
//
// Strings are UTF-8. Offsets start at 1, and they and the counts are in characters. A negative
// count is taken as 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace gpssc::runtime::strings {

/// In bytes. A longer result is an error stop.
constexpr std::size_t longest = 16 << 20;

/// Overwrites `source`, padded with blanks if need be, so that `insert` ends at `offset`.
std::string align(std::string_view insert, std::string_view source, std::int64_t offset);

/// Likewise, so that `insert` starts at `offset`.
std::string place(std::string_view insert, std::string_view source, std::int64_t offset);

std::string catenate(std::string_view first, std::string_view second);
std::string copies(std::string_view source, std::int64_t count);

/// The offset of the first occurrence, or 0.
std::int64_t find(std::string_view wanted, std::string_view source);

std::string left(std::string_view source, std::int64_t count);
std::string right(std::string_view source, std::int64_t count);
std::string substring(std::string_view source, std::int64_t offset, std::int64_t count);
std::int64_t length(std::string_view source);
std::string lowercase(std::string_view source);
std::string uppercase(std::string_view source);

/// -1, 0 or 1, in the order of character codes.
std::int64_t compare(std::string_view first, std::string_view second);

/// Without blanks and tabs at either end.
std::string trim(std::string_view source);

/// Blanks and tabs separate words. Empty if there is no such word.
std::string word(std::string_view source, std::int64_t number);

} // namespace gpssc::runtime::strings
