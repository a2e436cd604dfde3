// Standard input, a line at a time. On a terminal, libedit gives editing, history and completion.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gpssc::debugger {

/// The library is global, so there can be only one at a time.
class LineReader {
public:
  /// `words`, in upper case, are those that Tab completes.
  explicit LineReader(std::vector<std::string> words);

  bool isTerminal() const { return isTerminal_; }

  /// Nothing at the end of the input. Only a terminal gets the prompt.
  std::optional<std::string> read(const char* prompt) const;

private:
  bool isTerminal_;
};

} // namespace gpssc::debugger
