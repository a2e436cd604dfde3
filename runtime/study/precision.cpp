#include "runtime/study/precision.h"

#include "runtime/common/usage_error.h"
#include "runtime/report/figures.h"
#include "support/suggestion.h"
#include "support/text.h"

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

// A rare event may simply not have happened yet. So a share of a mean of 0 is never reached, and a
// figure that has not varied must stay so until any other value is rarer than one in a hundred.
bool Precision::isMetBy(const Estimate& estimate) const {
  const double allowed = isRelative_ ? halfWidth_ * std::abs(estimate.value.mean) : halfWidth_;
  const std::int64_t least = estimate.deviation > 0 ? leastReplications : 300;
  return estimate.count >= least && allowed > 0 && estimate.value.halfWidth <= allowed;
}

void Precision::refuse(const std::vector<FigureKey>& known) const {
  Suggestion suggestion(spell(key_));
  for (const FigureKey& key : known)
    suggestion.consider(spell(key));
  throw UsageError("--precision " + figure_ + ": the report has no figure " + spell(key_) +
                   suggestion.hint());
}

} // namespace gpssc::runtime
