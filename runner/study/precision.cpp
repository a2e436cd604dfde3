#include "runner/study/precision.h"

#include "session/report/figures.h"
#include "support/suggestion.h"
#include "support/text.h"
#include "support/usage_error.h"

#include <algorithm>
#include <cmath>

namespace gpssc::runtime {
namespace {

bool isNumber(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

std::string spell(const FigureKey& key) {
  return key.section + '.' + (key.entity.empty() ? "" : key.entity + '.') + key.name;
}

} // namespace

Precision::Precision(const Program& program, const std::string& text) {
  const std::size_t equals = text.find('=');
  figure_ = text.substr(0, equals);
  width_ = equals != text.npos ? text.substr(equals + 1) : "";
  isRelative_ = width_.ends_with('%');
  const std::optional<double> number =
      readNumber(width_.substr(0, width_.size() - (isRelative_ ? 1 : 0)));
  if (!number || *number <= 0)
    throw UsageError("--precision needs a figure and a half-width, as in 'QT$Line=2%' or "
                     "'QT$Line=0.1', not '" +
                     text + "'");
  halfWidth_ = isRelative_ ? *number / 100 : *number;
  parseFigure(program);
  findEntity(program);
}

/// One that has both a name and a number goes by its name.
void Precision::findEntity(const Program& program) {
  const auto spellingOf = [&](NameId name) {
    return program.names[static_cast<std::size_t>(name)].text;
  };
  for (const EntityUse& use : program.entities) {
    std::string section = describe(use.kind);
    std::ranges::replace(section, ' ', '_');
    if (section != key_.section)
      continue;
    if (use.name != noName && key_.entity == std::to_string(use.number))
      key_.entity = spellingOf(use.name);
    mayAppearLate_ |= use.name != noName
                          ? key_.entity == spellingOf(use.name)
                          : use.number == 0 || key_.entity == std::to_string(use.number);
  }
  for (const NameInfo& name : program.names)
    mayAppearLate_ |= key_.section == "name" && name.isVariable && key_.entity == name.text;
}

void Precision::parseFigure(const Program& program) {
  const std::string word = toUpper(figure_);
  const std::size_t classEnd = std::min(word.find_first_of("$0123456789"), word.size());
  const std::string rest = word.substr(classEnd);
  const std::optional<FigureKey> sna = figureOfSna(word.substr(0, classEnd));
  if (const std::size_t first = word.find('.'), last = word.rfind('.'); first != word.npos) {
    key_ = {0, toLower(word.substr(0, first)),
            first < last ? word.substr(first + 1, last - first - 1) : "", "",
            toLower(word.substr(last + 1))};
  } else if (sna && rest.empty()) {
    throw UsageError("--precision " + figure_ +
                     " lacks its entity; put an SNA such as 'QT$Line' in "
                     "single quotes, or the shell will drop the name");
  } else if (sna && (rest.starts_with('$') || isNumber(rest))) {
    key_ = *sna;
    key_.entity = key_.section == "clock" ? "" : rest.substr(rest.starts_with('$') ? 1 : 0);
  } else if (rest.starts_with('$')) {
    throw UsageError("--precision " + figure_ + ": the report has no figure for that SNA");
  } else {
    key_ = {0, "name", word, "", "value"};
  }

  if (isNumber(key_.entity) && key_.section == "block")
    if (const auto block = std::strtoull(key_.entity.c_str(), nullptr, 10);
        block - 1 < program.blocks.size())
      key_.entity = nameOfBlock(program, static_cast<BlockNumber>(block));
  Suggestion suggestion(key_.entity);
  for (const NameInfo& name : program.names)
    suggestion.consider(name.text);
  if (!key_.entity.empty() && !isNumber(key_.entity) &&
      std::ranges::none_of(program.names,
                           [&](const NameInfo& name) { return name.text == key_.entity; }))
    throw UsageError("--precision " + figure_ + ": the model has no name " + key_.entity +
                     suggestion.hint());
}

bool Precision::isOf(const FigureKey& key) const {
  return key.section == key_.section && key.entity == key_.entity && key.name == key_.name;
}

// A skewed figure's interval is narrow just when its rare values have yet to come, so to stop at
// the first narrow one is to be wrong. The least count therefore grows with the skewness, up to a
// bound, or that too would choose the luckless samples. A figure that has not varied is the most
// skewed of all.
std::int64_t Precision::leastCount(const Estimate& estimate, bool isAtCap) {
  constexpr double mostSkew = 30;
  const double skew =
      estimate.deviation > 0 ? std::min(estimate.skewness * estimate.skewness, mostSkew) : mostSkew;
  const auto [ifSymmetric, perSkew] = isAtCap ? std::pair(20, 9) : std::pair(200, 100);
  return ifSymmetric + static_cast<std::int64_t>(std::ceil(perSkew * skew));
}

bool Precision::isNarrowEnough(const Estimate& estimate) const {
  const double allowed = isRelative_ ? halfWidth_ * std::abs(estimate.value.mean) : halfWidth_;
  return allowed > 0 && estimate.value.halfWidth <= allowed;
}

void Precision::checkPossible(const std::vector<FigureKey>& known) const {
  const auto isOfEntity = [&](const FigureKey& key) {
    return key.section == key_.section && key.entity == key_.entity;
  };
  if (mayAppearLate_ && std::ranges::none_of(known, isOfEntity))
    return;
  Suggestion suggestion(spell(key_));
  for (const FigureKey& key : known)
    suggestion.consider(spell(key));
  throw UsageError("--precision " + figure_ + ": the report has no figure " + spell(key_) +
                   suggestion.hint());
}

} // namespace gpssc::runtime
