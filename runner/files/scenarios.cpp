#include "runner/files/scenarios.h"

#include "runner/files/spreadsheet.h"
#include "session/commands/tunables.h"
#include "support/text.h"
#include "support/usage_error.h"

#include <algorithm>
#include <span>

namespace gpssc::runtime {
namespace {

using Row = Spreadsheet::Row;

bool isNameColumn(const std::string& heading) {
  return toLower(heading) == "name";
}

bool isForRemarks(const std::string& heading) {
  static const std::set<std::string> words = {"comment", "comments", "description", "note",
                                              "notes",   "remark",   "remarks"};
  return words.contains(toLower(heading));
}

/// What stands under a table must not be run as one more scenario.
bool isFooting(const std::string& name) {
  static const std::set<std::string> totals = {"total", "totals", "grand total", "sum",
                                               "summe", "gesamt", "итого",       "всего"};
  return totals.contains(toLower(name.substr(0, name.find(':')))) ||
         name.find_first_not_of("`-=_*") == name.npos;
}

std::vector<Row>::const_iterator headerOf(const Spreadsheet& sheet, const std::string& file) {
  const auto header = std::ranges::find_if(
      sheet.rows, [](const Row& row) { return std::ranges::any_of(row.cells, isNameColumn); });
  if (header == sheet.rows.end() || header + 1 == sheet.rows.end())
    throw UsageError(file + " needs a row of headings, of which one is 'name', and then a row for "
                            "each scenario");
  return header;
}

std::string cellAt(const Row& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : "";
}

void readNames(const Spreadsheet& sheet, std::span<const Row> rows, std::size_t column,
               Scenarios& scenarios) {
  std::set<std::string> names;
  for (std::size_t i = 0; const Row& row : rows) {
    const std::string name = cellAt(row, column);
    if (name.empty() || !names.insert(name).second)
      sheet.refuse(row, column, "each scenario needs a name of its own");
    if (&row == &rows.back() && isFooting(name))
      sheet.refuse(row, column,
                   "'" + name + "' does not look like a scenario; remove the row, or rename it");
    scenarios.rows[i++][0] = '"' + name + '"';
  }
}

void readValues(const Program& program, const Spreadsheet& sheet, std::span<const Row> rows,
                std::size_t column, const Setting& setting, Scenarios& scenarios) {
  const bool isOfStrings = std::ranges::none_of(
      rows, [&](const Row& row) { return cellAt(row, column).find_first_of("-0123456789") == 0; });
  scenarios.settings.push_back(qualifiedName(program, setting));
  for (std::size_t i = 0; const Row& row : rows) {
    const std::string cell = cellAt(row, column);
    const bool needsQuotes = isOfStrings && !cell.empty() && !cell.starts_with('"');
    const std::string value =
        sheet.numberAt(row, column).value_or(needsQuotes ? '"' + cell + '"' : cell);
    if (!cell.empty())
      parseTunedValue(program, sheet.placeOf(row, column) + ':', setting.tunable, value);
    scenarios.rows[i++].push_back(value);
  }
}

} // namespace

std::vector<std::string> headingsOfScenarios(const RunOptions& options) {
  const Spreadsheet sheet(options.scenariosFile, options);
  return headerOf(sheet, options.scenariosFile)->cells;
}

Scenarios readScenarios(const Program& program, const RunOptions& options) {
  const Spreadsheet sheet(options.scenariosFile, options);
  const auto header = headerOf(sheet, options.scenariosFile);
  const std::span<const Row> rows(header + 1, sheet.rows.end());
  Scenarios scenarios{{}, std::vector<std::vector<std::string>>(rows.size(), {""}), sheet.digest};

  std::size_t width = header->cells.size();
  for (const Row& row : rows)
    width = std::max(width, row.cells.size());
  for (std::size_t column = 0; column < width; ++column) {
    const std::string heading = cellAt(*header, column);
    const bool isSettable = std::ranges::any_of(
        program.tunables, [&](const TunableInfo& each) { return toUpper(heading) == each.name; });
    if (isForRemarks(heading) && !isSettable)
      continue;
    for (const Row& row : rows) {
      if (heading.empty() && !cellAt(row, column).empty())
        sheet.refuse(row, column, "this column has no heading");
      if (!isValidUtf8(cellAt(row, column)))
        sheet.refuse(row, column, "this is not UTF-8; save the file as CSV UTF-8");
    }
    if (isNameColumn(heading))
      readNames(sheet, rows, column, scenarios);
    else if (!heading.empty())
      readValues(program, sheet, rows, column,
                 findSetting(program, sheet.placeOf(*header, column) + ':', heading), scenarios);
  }
  return scenarios;
}

} // namespace gpssc::runtime
