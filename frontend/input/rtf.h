// The text of an RTF document, as GPSS World, WordPad, Word and TextEdit write it.
#pragma once

#include "frontend/input/decode.h"

#include <optional>
#include <string>
#include <string_view>

namespace gpssc::frontend {

constexpr std::string_view rtfSignature = "{\\rtf";

/// In such a document the bytes that stand for themselves are UTF-8.
constexpr std::string_view utf8RtfSignature = "{\\urtf";

/// Reads from the signature to the brace that closes it. `encoding`, if not empty, overrides the
/// document's code pages. The text may still hold CRs and NULs.
std::variant<DecodedText, DecodeFault> readRtf(std::string_view document,
                                               const std::string& encoding);

} // namespace gpssc::frontend
