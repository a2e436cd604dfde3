#include "library/experiments/linear_model.h"

#include "runtime/base/error.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace gpssc::runtime {
namespace {

/// Projecting takes time in proportion to the cube of the number of treatments, at worst.
constexpr double mostProjectionSteps = 4e9;

/// A column that projection shrinks to this share of its squared length adds nothing to a model.
constexpr double dependentShare = 1e-12;

} // namespace

LinearModel::LinearModel(std::vector<Treatment> treatments) : treatments_(std::move(treatments)) {
  const std::size_t factors = treatments_.front().levels.size();
  for (Term term = 0; term < Term{1} << factors; ++term)
    groups_.push_back(groupsOf(term));

  std::int64_t combinations = 1;
  for (std::size_t factor = 0; factor < factors; ++factor) {
    levelCounts_.push_back(std::ssize(groups_[Term{1} << factor]));
    combinations *= levelCounts_.back();
  }
  const bool equallyReplicated = std::ranges::all_of(treatments_, [&](const Treatment& treatment) {
    return treatment.count == treatments_.front().count;
  });
  orthogonal_ = std::popcount(variedFactors()) <= 1 ||
                (equallyReplicated && combinations == std::ssize(treatments_));
}

Term LinearModel::variedFactors() const {
  Term varied = 0;
  for (std::size_t factor = 0; factor < levelCounts_.size(); ++factor)
    if (levelCounts_[factor] > 1)
      varied |= Term{1} << factor;
  return varied;
}

Fit LinearModel::fit(const std::vector<Term>& terms) const {
  return orthogonal_ ? fitBySweeping(terms) : fitByProjecting(terms);
}

Variation LinearModel::gain(const Fit& smaller, const Fit& larger) const {
  std::vector<double> change = smaller.residuals;
  for (std::size_t i = 0; i < change.size(); ++i)
    change[i] -= larger.residuals[i];
  return {dot(change, change), larger.parameters - smaller.parameters};
}

std::vector<LinearModel::Group> LinearModel::groupsOf(Term term) const {
  std::map<Levels, std::size_t> numbers;
  std::vector<Group> groups;
  for (std::size_t i = 0; i < treatments_.size(); ++i) {
    Levels levels = treatments_[i].levels;
    for (std::size_t factor = 0; factor < levels.size(); ++factor)
      if (!involves(term, factor))
        levels[factor] = 0;
    const std::size_t number = numbers.try_emplace(std::move(levels), groups.size()).first->second;
    groups.resize(numbers.size());
    groups[number].push_back(i);
  }
  return groups;
}

std::vector<double> LinearModel::means() const {
  std::vector<double> values(treatments_.size());
  std::ranges::transform(treatments_, values.begin(), &Treatment::mean);
  return values;
}

/// When terms are orthogonal, the effects of each are the means of what earlier ones left.
Fit LinearModel::fitBySweeping(const std::vector<Term>& terms) const {
  Fit result{means()};
  for (const Term term : terms) {
    for (const Group& group : groups_[term]) {
      double sum = 0;
      double count = 0;
      for (const std::size_t i : group) {
        sum += treatments_[i].count * result.residuals[i];
        count += treatments_[i].count;
      }
      for (const std::size_t i : group)
        result.residuals[i] -= sum / count;
    }

    std::int64_t degrees = 1;
    for (std::size_t factor = 0; factor < levelCounts_.size(); ++factor)
      if (involves(term, factor))
        degrees *= levelCounts_[factor] - 1;
    result.parameters += degrees;
  }
  return result;
}

/// Modified Gram-Schmidt, on one column for each group of each term.
Fit LinearModel::fitByProjecting(const std::vector<Term>& terms) const {
  struct Axis {
    std::vector<double> direction;
    double squaredLength;
  };
  const auto removeAxis = [&](std::vector<double>& values, const Axis& axis) {
    const double share = dot(values, axis.direction) / axis.squaredLength;
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] -= share * axis.direction[i];
  };

  std::vector<Group> groups;
  for (const Term term : terms)
    groups.insert(groups.end(), groups_[term].begin(), groups_[term].end());
  const auto rows = static_cast<double>(treatments_.size());
  const auto columns = static_cast<double>(groups.size());
  if (rows * columns * std::min(rows, columns) > mostProjectionSteps)
    fail("ANOVA cannot fit {} effects to {} unevenly replicated treatments: supply the missing "
         "results or lower the interaction limit",
         groups.size(), treatments_.size());

  std::vector<double> residuals = means();
  std::vector<Axis> axes;
  for (const Group& group : groups) {
    std::vector<double> column(treatments_.size());
    for (const std::size_t i : group)
      column[i] = 1;
    const double before = dot(column, column);
    for (const Axis& axis : axes)
      removeAxis(column, axis);
    if (const double after = dot(column, column); after > dependentShare * before) {
      axes.push_back({std::move(column), after});
      removeAxis(residuals, axes.back());
    }
  }
  return {std::move(residuals), std::ssize(axes)};
}

double LinearModel::dot(const std::vector<double>& a, const std::vector<double>& b) const {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    sum += treatments_[i].count * a[i] * b[i];
  return sum;
}

} // namespace gpssc::runtime
