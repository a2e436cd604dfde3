// Cyrillic letters that look like Latin ones, typed with the wrong keyboard layout.
#pragma once

#include "frontend/source/sources.h"

namespace gpssc::frontend {

/// `word`, which is in upper case, with each such letter replaced by its Latin twin.
std::string latinised(std::string_view word);

/// Whether `word` differs from `meant` by one slip of the fingers. Names that are a set, such as
/// LOST1 and LOST2 or COSTA and COSTB, do not.
bool isSlipFor(std::string_view word, std::string_view meant);

/// For a word that would be right if it were latinised.
[[noreturn]] void rejectMixedAlphabets(std::string_view word, Location location);

} // namespace gpssc::frontend
