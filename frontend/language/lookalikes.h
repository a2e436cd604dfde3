// Cyrillic letters that look like Latin ones, typed with the wrong keyboard layout.
#pragma once

#include "frontend/source/sources.h"

namespace gpssc::frontend {

/// `word`, which is in upper case, with each such letter replaced by its Latin twin.
std::string latinised(std::string_view word);

/// For a word that would be right if it were latinised.
[[noreturn]] void rejectMixedAlphabets(std::string_view word, Location location);

} // namespace gpssc::frontend
