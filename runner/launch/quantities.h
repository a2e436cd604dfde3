// The values of options. Each function throws UsageError.
#pragma once

#include "session/run_setup.h"
#include "support/usage_error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace gpssc::runtime {

std::int64_t parseCount(const std::string& text, std::int64_t least, std::int64_t most = INT64_MAX);
double parseModelTime(const std::string& text);
RunSetup::Periods parsePeriods(const std::string& text);
/// In seconds.
double parseDuration(const std::string& text);
/// In bytes.
std::int64_t parseSize(const std::string& text);
std::string parseDirectory(const std::string& text);

template <class T>
T parseChoice(const std::string& text, const std::vector<std::pair<std::string, T>>& choices) {
  std::string names;
  for (const auto& [name, value] : choices) {
    if (name == text)
      return value;
    names += (names.empty() ? "" : ", ") + name;
  }
  throw UsageError("'" + text + "' is not one of " + names);
}

} // namespace gpssc::runtime
