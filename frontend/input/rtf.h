// The text of an RTF document, as GPSS World, WordPad, Word and TextEdit write it.
#pragma once

#include "frontend/input/decode.h"

#include <optional>
#include <string>
#include <string_view>

namespace gpssc::frontend {

constexpr std::string_view rtfSignature = "{\\rtf";

/// Reads from the signature to the brace that closes it, or as far as the bytes go. `encoding`, if
/// not empty, overrides the document's code pages. The text may still hold CRs and NULs.
///
/// Gives nothing if groups nest far more deeply than in any real document.
std::optional<DecodedText> readRtf(std::string_view document, const std::string& encoding);

} // namespace gpssc::frontend
