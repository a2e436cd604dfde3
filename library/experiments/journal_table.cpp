#include "library/experiments/journal_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace gpssc::runtime {
namespace {

constexpr std::size_t gap = 3;

std::vector<std::size_t> columnWidths(const std::vector<JournalSection>& sections) {
  std::vector<std::size_t> widths;
  for (const JournalSection& section : sections)
    for (const JournalRow& row : section) {
      widths.resize(std::max(widths.size(), row.size()));
      for (std::size_t column = 0; column < row.size(); ++column)
        widths[column] = std::max(widths[column], row[column].size() + (column > 0 ? gap : 0));
    }
  return widths;
}

std::string lineOf(const JournalRow& row, const std::vector<std::size_t>& widths) {
  std::string line;
  for (std::size_t column = 0; column < row.size(); ++column) {
    const std::string padding(widths[column] - row[column].size(), ' ');
    line += column == 0 ? row[column] + padding : padding + row[column];
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

} // namespace

std::string layOut(const std::vector<JournalSection>& sections) {
  const std::vector<std::size_t> widths = columnWidths(sections);
  const std::string rule = std::string(std::reduce(widths.begin(), widths.end()), '-') + '\n';
  std::string text = rule;
  for (const JournalSection& section : sections) {
    for (const JournalRow& row : section)
      text += lineOf(row, widths);
    if (!section.empty())
      text += rule;
  }
  return text;
}

std::string figure(double value, int places) {
  std::string text = fmt::format("{:.{}f}", value, places);
  if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos)
    text.erase(0, 1);
  return text;
}

} // namespace gpssc::runtime
