#include "frontend/check/checks.h"

#include <cmath>
#include <map>

#include <fmt/format.h>

namespace gpssc::frontend {
namespace {

/// A letter for each argument: + positive, 0 not negative, p a probability, q one above 0, z not
/// zero, > not below the one before, m between the two before, and . anything. A unit test holds
/// them to the library's own checks.
std::string_view rulesOf(Op op) {
  using enum Op;
  static const std::map<Op, std::string_view> rules = {{divide, ".z"},
                                                       {quotient, ".z"},
                                                       {modulo, ".z"},
                                                       {procedureLog, "+"},
                                                       {procedureSqr, "0"},
                                                       {procedureBeta, "..>++"},
                                                       {procedureBinomial, ".0p"},
                                                       {procedureDUniform, "..>"},
                                                       {procedureExponential, "..+"},
                                                       {procedureExtValA, "..0"},
                                                       {procedureExtValB, "..0"},
                                                       {procedureGamma, "..++"},
                                                       {procedureGeometric, ".q"},
                                                       {procedureInvGauss, "..++"},
                                                       {procedureInvWeibull, "..++"},
                                                       {procedureLaplace, "..0"},
                                                       {procedureLogistic, "..0"},
                                                       {procedureLogLaplace, "..0+"},
                                                       {procedureLogLogis, "..0+"},
                                                       {procedureLogNormal, "...0"},
                                                       {procedureNegBinom, ".0q"},
                                                       {procedureNormal, "..0"},
                                                       {procedurePareto, ".++"},
                                                       {procedurePearson5, "..++"},
                                                       {procedurePearson6, "..+++"},
                                                       {procedurePoisson, ".+"},
                                                       {procedureTriangular, "..>m"},
                                                       {procedureUniform, "..>"},
                                                       {procedureWeibull, "..0+"}};
  const auto found = rules.find(op);
  return found != rules.end() ? found->second : "";
}

/// Empty if it is met. `earlier` are the arguments before it.
std::string unmetRequirement(char rule, double value,
                             std::span<const std::optional<double>> earlier) {
  const auto before = [&](std::size_t count) {
    return earlier[earlier.size() - count].value_or(value);
  };
  switch (rule) {
  case '+':
    return value > 0 ? "" : "positive";
  case '0':
    return value >= 0 ? "" : "0 or more";
  case 'p':
    return value >= 0 && value <= 1 ? "" : "from 0 to 1";
  case 'q':
    return value > 0 && value <= 1 ? "" : "above 0 and at most 1";
  case 'z':
    return value != 0 ? "" : "other than 0";
  case '>':
    return value >= before(1) ? "" : fmt::format("at least {}", before(1));
  case 'm':
    return value >= before(2) && value <= before(1) ? "" : "between the two before it";
  default:
    return "";
  }
}

} // namespace

std::string faultInArguments(Op op, std::span<const std::optional<double>> arguments) {
  const Primitive& called = primitive(op);
  const std::string_view rules = rulesOf(op);
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const std::optional<double>& value = arguments[i];
    const std::string requirement =
        value ? unmetRequirement(rules[i], *value, arguments.first(i)) : "";
    if (!value || requirement.empty())
      continue;
    if (called.kind == Primitive::Kind::Operator)
      return "this divides by zero";
    return fmt::format("argument {} of {}{} must be {}, not {}", i + 1, called.spelling,
                       called.summary.substr(0, called.summary.find(')') + 1), requirement, *value);
  }
  return "";
}

} // namespace gpssc::frontend
