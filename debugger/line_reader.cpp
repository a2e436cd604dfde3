#include "debugger/line_reader.h"

#include "runner/platform/platform.h"
#include "support/text.h"

#include <algorithm>
#include <iostream>

namespace gpssc::debugger {
LineReader::LineReader(std::vector<std::string> words)
    : words_(std::move(words)), isTerminal_(runtime::isInteractive()) {
  std::ranges::sort(words_);
  words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
}

std::optional<std::string> LineReader::read(const char* prompt) const {
  if (hasEnded_)
    return std::nullopt;
  if (isTerminal_)
    return runtime::readTypedLine(prompt, words_);
  std::string line;
  if (!std::getline(std::cin, line))
    return std::nullopt;
  return line.substr(0, line.find('\r'))
      .substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

} // namespace gpssc::debugger
