#include "runner/formats/figure_filter.h"

#include "session/report/figures.h"
#include "support/text.h"

namespace gpssc::runtime {
namespace {

bool matches(std::string_view pattern, std::string_view text) {
  const std::size_t star = pattern.find('*');
  if (star == pattern.npos)
    return text == pattern;
  const std::string_view last = pattern.substr(pattern.rfind('*') + 1);
  if (!text.starts_with(pattern.substr(0, star)) || !text.substr(star).ends_with(last))
    return false;
  text = text.substr(star, text.size() - star - last.size());
  for (std::size_t from = star + 1, to = 0; (to = pattern.find('*', from)) != pattern.npos;
       from = to + 1) {
    const std::size_t found = text.find(pattern.substr(from, to - from));
    if (found == text.npos)
      return false;
    text.remove_prefix(found + to - from);
  }
  return true;
}

} // namespace

FigureFilter::FigureFilter(const std::vector<std::string>& patterns) {
  for (const std::string& written : patterns) {
    const std::string word = toUpper(written);
    const std::size_t dollar = word.find('$');
    std::optional<FigureKey> sna =
        dollar != word.npos ? figureOfSna(word.substr(0, dollar)) : std::nullopt;
    if (sna)
      sna->entity = word.substr(dollar + 1);
    patterns_.emplace_back(written, sna ? toUpper(spell(*sna)) : word);
  }
}

bool FigureFilter::keeps(const FigureKey& key) {
  if (keepsAll() || key.section == "mark")
    return true;
  const std::string name = toUpper(spell(key));
  bool isKept = false;
  for (const auto& [written, pattern] : patterns_) {
    if (matches(pattern, name) || matches(pattern + ".*", name) ||
        matches("FIGURE." + pattern + ".VALUE", name) ||
        (key.section == "period" &&
         (pattern == "PERIOD" ||
          (pattern.starts_with("PERIOD.") && matches(pattern + '*', "PERIOD." + name))))) {
      used_.insert(written);
      isKept = true;
    }
  }
  return isKept;
}

std::string FigureFilter::describeUnused() const {
  std::string text;
  for (const auto& [written, pattern] : patterns_)
    if (!used_.contains(written))
      text += "warning: --only " + written +
              " matches no figure; a pattern is SECTION.ENTITY.FIGURE, as in 'queue.*.p90'\n";
  return text;
}

} // namespace gpssc::runtime
