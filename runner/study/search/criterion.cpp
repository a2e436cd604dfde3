#include "runner/study/search/criterion.h"

#include "support/text.h"
#include "support/usage_error.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace gpssc::runtime {
namespace {

Criterion named(const Program& program, const std::vector<std::string>& parameters,
                const std::string& option, const std::string& name) {
  const std::string word = toUpper(name);
  const bool isOwn = std::ranges::any_of(
      program.figures, [&](const FigureInfo& own) { return toUpper(own.name) == word; });
  for (std::size_t i = 0; i < parameters.size() && !isOwn; ++i)
    if (word == parameters[i].substr(parameters[i].find('$') + 1))
      return {.name = name, .parameter = i};
  return {name, FigureName(program, option, name)};
}

} // namespace

Criterion Criterion::objective(const Program& program, const std::vector<std::string>& parameters,
                               const std::string& written, bool isMaximized) {
  Criterion criterion =
      named(program, parameters, isMaximized ? "--maximize" : "--minimize", written);
  criterion.sign = isMaximized ? -1 : 1;
  return criterion;
}

Criterion Criterion::constraint(const Program& program, const std::vector<std::string>& parameters,
                                const std::string& written) {
  const std::size_t relation = std::min(written.find_first_of("<>"), written.size());
  const bool isStrict = written.find('=', relation) != relation + 1;
  std::string_view limit = trimmed(
      std::string_view(written).substr(std::min(relation + (isStrict ? 1 : 2), written.size())));
  const bool isPercentage = limit.ends_with('%');
  limit.remove_suffix(isPercentage ? 1 : 0);
  const std::optional<double> number = readNumber(limit);
  if (!number)
    throw UsageError("--subject-to needs a figure, <= or >=, and a number, in quotes, as in "
                     "'QT$Line<=5', not '" +
                     written + "'");
  Criterion criterion =
      named(program, parameters, "--subject-to", std::string(trimmed(written.substr(0, relation))));
  const bool isInThousandths =
      criterion.figure && criterion.figure->isInThousandths() && *number > 1;
  criterion.sign = written[relation] == '<' ? 1 : -1;
  criterion.bound = *number / (isPercentage ? 100 : isInThousandths ? 1000 : 1);
  if (isStrict)
    criterion.bound = std::nextafter(criterion.bound, -criterion.sign * HUGE_VAL);
  criterion.condition = isPercentage ? fmt::format("{} ({:g})", written, *number / 100) : written;
  for (const FigureInfo& own : program.figures)
    if (const std::string text = toUpper(own.expression);
        toUpper(own.name) == toUpper(criterion.name) && text.starts_with("SHAREABOVE(") &&
        text.find(')') + 1 == text.size() && criterion.bound > 1.0000001)
      throw UsageError(fmt::format(
          "--subject-to {}: a share lies between 0 and 1; did you mean {}%?", written, limit));
  return criterion;
}

} // namespace gpssc::runtime
