// A model's text reaches JSON, HTML, CSV and command lines only through these.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace gpssc::runtime {

/// In quotes, and safe inside an HTML script element too.
std::string jsonString(std::string_view text);
std::string jsonText(const nlohmann::ordered_json& value);

/// A field that no spreadsheet takes for a formula: one that might be gets an apostrophe in front.
std::string csvText(std::string_view text);

/// The same, and not for a number or a date either: the apostrophe goes before all but a letter.
std::string csvString(std::string_view text);

std::string posixShellWord(std::string_view text);
/// For the Command Prompt.
std::string windowsShellWord(std::string_view text);

} // namespace gpssc::runtime
