// By libedit. It is a file of its own so that built models, which read no lines, need not have
// that.
#include "runner/platform/platform.h"
#include "support/text.h"

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstring>
#include <editline/readline.h>
#include <memory>

namespace gpssc::runtime {
namespace {

// The library's callbacks take no context.
const std::vector<std::string>* knownWords;
volatile std::sig_atomic_t wasInterrupted = 0;
pthread_t readingThread;

/// The next word that starts with `typed`, in the letter case of that. The library frees it.
char* nextMatch(const char* typed, int matchesSoFar) {
  const std::string start = toUpper(typed);
  const auto match = std::ranges::lower_bound(*knownWords, start) + matchesSoFar;
  if (match >= knownWords->end() || !match->starts_with(start))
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

std::optional<std::string> readTypedLine(const char* prompt,
                                         const std::vector<std::string>& words) {
  knownWords = &words;
  std::setlocale(LC_CTYPE, "");
  rl_attempted_completion_function = complete;
  rl_basic_word_break_characters = " \t$(),+-#*/<>=&|'";
  rl_catch_signals = 0;
  readingThread = pthread_self();
  wasInterrupted = 0;
  struct sigaction action{};
  action.sa_handler = interruptReading;
  sigaction(SIGINT, &action, nullptr);

  const std::unique_ptr<char, void (*)(void*)> line(readline(prompt), std::free);
  if (!line) {
    std::puts("");
    std::fflush(stdout);
    return wasInterrupted != 0 ? std::optional("") : std::nullopt;
  }
  if (*line != '\0')
    add_history(line.get());
  return line.get();
}

} // namespace gpssc::runtime
