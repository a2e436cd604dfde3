// Errors and warnings of translation, as data.
#pragma once

#include "frontend/source/sources.h"
#include "support/problems.h"

#include <set>
#include <span>

namespace gpssc::frontend {

struct Diagnostic {
  Problem problem;
  Location location;
  std::string message;
};

class Diagnostics {
public:
  explicit Diagnostics(std::set<Problem> silenced = {}) : silenced_(std::move(silenced)) {}

  void report(Problem problem, Location location, std::string message);

  bool hasErrors() const { return errorCount_ > 0; }
  /// Any more are only counted, so it is not worth composing them.
  bool isFull() const;
  const std::vector<Diagnostic>& list() const { return list_; }

  /// In the order of the text, each with its line and a caret.
  std::string render(const Sources& sources, bool inColour) const;

private:
  std::set<Problem> silenced_;
  std::vector<Diagnostic> list_;
  std::size_t errorCount_ = 0;
  std::size_t omitted_ = 0;
};

/// Abandons the statement that is being translated. Whoever catches it reports it.
struct Rejection {
  Diagnostic diagnostic;
};

[[noreturn]] void reject(Problem problem, Location location, std::string message);

/// Runs `work`, and reports a Rejection from it.
template <class Work>
void recovering(Diagnostics& diagnostics, Work work) {
  try {
    work();
  } catch (Rejection& rejection) {
    auto& [problem, location, message] = rejection.diagnostic;
    diagnostics.report(problem, location, std::move(message));
  }
}

} // namespace gpssc::frontend
