// A study as text: a line for each figure and point, in the sections of the Standard Report.
#include "runner/formats/study_writer.h"
#include "session/report/numbers.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace gpssc::runtime {
namespace {

using Line = std::vector<std::string>;

class TextStudy {
public:
  TextStudy(const StudyReport& study, const Program& program, const Sink& sink)
      : study_(study), program_(program), sink_(sink),
        hasIntervals_(study.setup.batches != 0 || study.replications > 1),
        hasDifferences_(study.points.size() > 1 && study.setup.batches == 0) {}

  void write() {
    sink_(fmt::format("\n\n{:14}gpssc Study Report - {}\n\n", "", program_.title));
    if (study_.cause != Cause::Finished)
      sink_(fmt::format(" PARTIAL REPORT: the study did not finish, because {}.\n\n",
                        reasonFor(study_.cause)));
    sink_(' ' + describeMethod() + '\n');
    for (const std::string& remark : study_.remarks)
      sink_(' ' + remark + '\n');
    for (const Failure& failure : study_.failures)
      sink_(fmt::format(" FAILED: {}\n   {}\n", failure.options, failure.message));
    writeFigures();
    sink_("\n");
  }

private:
  std::string describeMethod() const {
    const RunSetup& setup = study_.setup;
    std::vector<std::string> parts;
    if (setup.batches != 0)
      parts.push_back(fmt::format("{} batches of one run", setup.batches));
    else
      parts.push_back(fmt::format("{} replication{}", study_.replications,
                                  study_.replications == 1 ? "" : "s"));
    if (!study_.parameters.empty())
      parts.back() += fmt::format(" at each of {} points", study_.points.size());
    if (study_.cause != Cause::Finished && study_.points.front().runs != study_.points.back().runs)
      parts.emplace_back("and one more at the first of them");
    if (setup.random.generator == Generator::Modern)
      parts.push_back(fmt::format("seed {}", setup.random.seed));
    if (setup.warmup)
      parts.push_back(fmt::format("warm-up {}", *setup.warmup));
    parts.insert(parts.end(), setup.definitions.begin(), setup.definitions.end());
    return fmt::format("{}.{}{}", fmt::join(parts, ", "),
                       hasIntervals_ ? " LOW and HIGH bound a 95% confidence interval." : "",
                       hasDifferences_
                           ? "\n DIFFERENCE is from the first point, with common random numbers."
                           : "");
  }

  /// For a figure whose mean would show as 0, in scientific notation.
  std::string show(double number, double mean) const {
    if (std::isnan(number))
      return "-";
    const int places = program_.settings.places();
    const bool isTiny = mean != 0 && std::abs(mean) < 0.5 * std::pow(10, -places);
    return isTiny ? fmt::format("{:.2e}", number) : fixed(number, places);
  }

  /// These chains are empty in most models, and their lines would bury the others.
  bool isNoise(std::size_t figure) const {
    const std::string& name = study_.figures[figure].name;
    return (name == "retry" || name == "pending" || name == "interrupted" || name == "current") &&
           std::ranges::none_of(
               std::views::iota(std::size_t{0}, study_.points.size()),
               [&](std::size_t point) { return study_.estimate(point, figure).value.mean > 0; });
  }

  Line heading(const FigureKey& key) const {
    std::string section = toUpper(key.section);
    std::ranges::replace(section, '_', ' ');
    Line line = {section, "FIGURE"};
    line.insert(line.end(), study_.parameters.begin(), study_.parameters.end());
    line.emplace_back(hasIntervals_ ? "MEAN" : "VALUE");
    if (hasIntervals_)
      line.insert(line.end(), {"STD.DEV.", "LOW", "HIGH", "N"});
    if (hasDifferences_)
      line.emplace_back("DIFFERENCE");
    if (hasDifferences_ && hasIntervals_)
      line.insert(line.end(), {"LOW", "HIGH"});
    line.emplace_back();
    return line;
  }

  Line lineFor(std::size_t point, std::size_t figure, bool namesEntity) const {
    const Estimate estimate = study_.estimate(point, figure);
    const FigureKey& key = estimate.key;
    const bool isBlock = key.section == "block";
    Line line = {
        namesEntity && point == 0 ? ' ' + key.entity + (isBlock ? ' ' + key.detail : "") : "",
        point > 0 ? "" : key.name + (isBlock || key.detail.empty() ? "" : ' ' + key.detail)};
    line.insert(line.end(), study_.points[point].values.begin(), study_.points[point].values.end());
    const auto real = [&](double number) { return show(number, estimate.value.mean); };
    line.push_back(real(estimate.value.mean));
    if (hasIntervals_)
      line.insert(line.end(), {real(estimate.deviation), real(estimate.value.low()),
                               real(estimate.value.high()), std::to_string(estimate.count)});
    const auto difference = [&](double number) { return point > 0 ? real(number) : ""; };
    if (hasDifferences_)
      line.push_back(difference(estimate.difference.mean));
    if (hasDifferences_ && hasIntervals_)
      line.insert(line.end(),
                  {difference(estimate.difference.low()), difference(estimate.difference.high())});
    line.push_back(estimate.isGrowing      ? "growing"
                   : estimate.isCorrelated ? "correlated"
                   : estimate.absent > 0 && key.name != "frequency"
                       ? fmt::format("absent from {}", estimate.absent)
                       : "");
    return line;
  }

  void writeFigures() {
    const FigureKey* previous = nullptr;
    std::vector<std::size_t> section;
    for (std::size_t figure = 0; figure < study_.figures.size(); ++figure) {
      if (isNoise(figure))
        continue;
      const FigureKey& key = study_.figures[figure];
      const bool opensReport = previous == nullptr || previous->report != key.report;
      if (opensReport || previous->section != key.section)
        writeSection(std::exchange(section, {}));
      if (opensReport && key.report > 0 && study_.figures.back().report > 1)
        sink_(fmt::format("\n\nREPORT {}\n", key.report));
      section.push_back(figure);
      previous = &key;
    }
    writeSection(section);
  }

  template <class Visit>
  void forEachLine(const std::vector<std::size_t>& figures, Visit visit) const {
    visit(heading(study_.figures[figures[0]]));
    for (std::size_t i = 0; i < figures.size(); ++i)
      for (std::size_t point = 0; point < study_.points.size(); ++point)
        visit(lineFor(point, figures[i],
                      i == 0 || study_.figures[figures[i - 1]].entity !=
                                    study_.figures[figures[i]].entity));
  }

  /// The names and the last column are set to the left, and the numbers to the right. A section may
  /// be too long to keep, so its lines are made twice.
  void writeSection(const std::vector<std::size_t>& figures) const {
    if (figures.empty())
      return;
    std::vector<std::size_t> widths = {12, 20};
    forEachLine(figures, [&](const Line& line) {
      widths.resize(line.size());
      for (std::size_t i = 0; i < line.size(); ++i)
        widths[i] = std::max(widths[i], characterCount(line[i]));
    });
    sink_("\n");
    forEachLine(figures, [&](const Line& line) {
      std::string text;
      for (std::size_t i = 0; i < line.size(); ++i) {
        const std::string blanks(widths[i] - characterCount(line[i]), ' ');
        text += (i < 2 || i + 1 == line.size() ? line[i] + blanks : blanks + line[i]) + "  ";
      }
      sink_(text.erase(text.find_last_not_of(' ') + 1) + '\n');
    });
  }

  const StudyReport& study_;
  const Program& program_;
  const Sink& sink_;
  bool hasIntervals_;
  bool hasDifferences_;
};

} // namespace

void writeTextStudy(const StudyReport& study, const Program& program, const Sink& sink) {
  TextStudy(study, program, sink).write();
}

} // namespace gpssc::runtime
