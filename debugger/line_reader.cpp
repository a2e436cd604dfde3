#include "debugger/line_reader.h"

#include "support/text.h"

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstring>
#include <iostream>
#include <memory>

#include <editline/readline.h>
#include <unistd.h>

namespace gpssc::debugger {
namespace {

// The library's callbacks take no context.
std::vector<std::string> knownWords;
volatile std::sig_atomic_t wasInterrupted = 0;
pthread_t readingThread;

/// The next word that starts with `typed`, in the letter case of that. The library frees it.
char* nextMatch(const char* typed, int matchesSoFar) {
  const std::string start = toUpper(typed);
  const auto match = std::ranges::lower_bound(knownWords, start) + matchesSoFar;
  if (match >= knownWords.end() || !match->starts_with(start))
    return nullptr;
  const std::string rest = match->substr(byteOffset(*match, characterCount(start)));
  return strdup((typed + (start == typed ? rest : toLower(rest))).c_str());
}

char** complete(const char* typed, int /*start*/, int /*end*/) {
  rl_attempted_completion_over = 1; // File names are of no use.
  return rl_completion_matches(typed, nextMatch);
}

/// Ctrl-C must break the read, whichever thread gets it.
void interruptReading(int signal) {
  wasInterrupted = 1;
  if (pthread_equal(pthread_self(), readingThread) == 0)
    pthread_kill(readingThread, signal);
}

} // namespace

LineReader::LineReader(std::vector<std::string> words)
    : isTerminal_(isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0) {
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  knownWords = std::move(words);
  std::setlocale(LC_CTYPE, "");
  rl_attempted_completion_function = complete;
  rl_basic_word_break_characters = " \t$(),+-#*/<>=&|'";
  rl_catch_signals = 0;
}

std::optional<std::string> LineReader::read(const char* prompt) const {
  if (!isTerminal_) {
    std::string line;
    if (!std::getline(std::cin, line))
      return std::nullopt;
    return line.substr(0, line.find('\r'))
        .substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
  }

  readingThread = pthread_self();
  wasInterrupted = 0;
  struct sigaction action{};
  action.sa_handler = interruptReading;
  sigaction(SIGINT, &action, nullptr);
  const std::unique_ptr<char, void (*)(void*)> line(readline(prompt), std::free);
  if (!line) {
    std::cout << '\n' << std::flush;
    return wasInterrupted != 0 ? std::optional("") : std::nullopt;
  }
  if (*line != '\0')
    add_history(line.get());
  return line.get();
}

} // namespace gpssc::debugger
