#include "frontend/source/diagnostics.h"

#include "frontend/source/limits.h"
#include "support/excerpt.h"
#include "support/problem_table.h"

#include <map>

namespace gpssc::frontend {
namespace {

using Severity = ProblemInfo::Severity;

std::string renderOne(const Diagnostic& diagnostic, const Sources& sources, bool inColour) {
  const auto& [file, line, column] = diagnostic.location;
  const ProblemInfo& info = infoOf(diagnostic.problem);
  const bool isError = info.severity == Severity::Error;
  std::string severity = isError ? "error" : "warning";
  if (inColour)
    severity = (isError ? "\033[1;31m" : "\033[1;35m") + severity + "\033[0m";

  std::string text = sources[file].name();
  if (line != 0)
    text += ':' + std::to_string(line) + ':' + std::to_string(column);
  return text + ": " + severity + ": " + diagnostic.message + " [" + std::string(info.name) +
         "]\n" + excerpt(sources[file].line(line), column);
}

} // namespace

void Diagnostics::report(Problem problem, Location location, std::string message) {
  if (silenced_.contains(problem))
    return;
  const bool isError = infoOf(problem).severity == Severity::Error;
  errorCount_ += isError ? 1 : 0;
  // Warnings must not crowd out the error that fails the translation.
  if (!isFull() || (isError && errorCount_ == 1))
    list_.push_back({problem, location, std::move(message)});
  else
    ++omitted_;
}

bool Diagnostics::isFull() const {
  return list_.size() >= limits::diagnostics;
}

std::string Diagnostics::render(const Sources& sources, bool inColour) const {
  std::multimap<Location, const Diagnostic*> sorted;
  for (const Diagnostic& diagnostic : list_)
    sorted.emplace(diagnostic.location, &diagnostic);
  std::string text;
  for (const auto& [location, diagnostic] : sorted)
    text += renderOne(*diagnostic, sources, inColour);
  if (omitted_ > 0)
    text += "note: " + std::to_string(omitted_) + " more are not shown\n";
  return text;
}

void reject(Problem problem, Location location, std::string message) {
  throw Rejection{{problem, location, std::move(message)}};
}

} // namespace gpssc::frontend
