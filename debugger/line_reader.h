// Standard input, a line at a time. A terminal has editing and history.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gpssc::debugger {

class LineReader {
public:
  /// `words`, in upper case, are those that Tab completes.
  explicit LineReader(std::vector<std::string> words);

  bool isTerminal() const { return isTerminal_; }

  /// Nothing at the end of the input. Only a terminal gets the prompt.
  std::optional<std::string> read(const char* prompt) const;

  /// As if the input had ended.
  void end() { hasEnded_ = true; }

private:
  std::vector<std::string> words_;
  bool isTerminal_;
  bool hasEnded_ = false;
};

} // namespace gpssc::debugger
