#include "runner/files/spreadsheet.h"

#include "session/commands/tunables.h"
#include "support/checksum.h"
#include "support/files.h"
#include "support/text.h"
#include "support/usage_error.h"

#include <algorithm>
#include <cmath>
#include <csv.h>
#include <fmt/format.h>
#include <utility>

namespace gpssc::runtime {
namespace {

using Row = Spreadsheet::Row;

std::vector<Row> split(std::string_view text, char separator) {
  struct State {
    std::vector<Row> rows;
    Row row = {1, {}};
    int lastEnd = 0;
  } state;
  const auto endCell = [](void* bytes, std::size_t size, void* data) {
    static_cast<State*>(data)->row.cells.emplace_back(
        trimmed({static_cast<const char*>(bytes), size}));
  };
  const auto endRow = [](int end, void* data) {
    auto& [rows, row, lastEnd] = *static_cast<State*>(data);
    if (std::exchange(lastEnd, end) == '\r' && end == '\n' && row.cells.empty())
      return;
    while (!row.cells.empty() && row.cells.back().empty())
      row.cells.pop_back();
    if (!row.cells.empty())
      rows.push_back(row);
    row = {row.line + 1, {}};
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
  csv_parse(&parser, text.data(), text.size(), endCell, endRow, &state);
  csv_fini(&parser, endCell, endRow, &state);
  csv_free(&parser);
  return std::move(state.rows);
}

/// A title may hold any sign, and a comma may be a decimal one. So the later rows decide, and a
/// comma comes last.
char separatorOf(std::string_view text) {
  for (const char separator : {';', '\t'}) {
    const std::vector<Row> rows = text.find(separator) != text.npos
                                      ? split(text.substr(0, 1 << 16), separator)
                                      : std::vector<Row>();
    const auto later = std::span(rows).subspan(rows.size() / 2);
    if (std::ranges::any_of(later, [](const Row& row) { return row.cells.size() > 1; }))
      return separator;
  }
  return ',';
}

/// As 1,234 and 1.234 are.
bool mayBeThousands(std::string_view text, char sign) {
  const std::size_t at = text.find(sign);
  return at != text.npos && at > 0 && at + 4 == text.size() && text[0] != '0' &&
         !text.starts_with("-0") && at <= (text[0] == '-' ? 4 : 3);
}

std::string withoutSpaces(std::string text) {
  for (const std::string_view space : {" ", "\u00a0", "\u202f"})
    for (std::size_t at = 0; (at = text.find(space, at)) != text.npos;)
      if (const std::size_t digits = text.find_first_not_of("0123456789", at + space.size());
          std::min(digits, text.size()) == at + space.size() + 3 ||
          text.substr(at + space.size()) == "%")
        text.erase(at, space.size());
      else
        ++at;
  return text;
}

std::optional<double> labelCalled(const Program& program, const std::string& text) {
  const std::string name = toUpper(text);
  for (const NameInfo& each : program.names)
    if (each.location != 0 && each.text == name)
      return each.location;
  return std::nullopt;
}

/// A title or a header has words, and no number but perhaps a year. A number with a slip in it is
/// no word, and neither is an error such as #DIV/0!.
bool isTitle(const Spreadsheet& sheet, const Row& row) {
  bool hasWords = false;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string& cell = row.cells[column];
    const bool mayBeYear =
        hasWords && cell.size() == 4 && row.cells.size() != sheet.rows.back().cells.size();
    if (sheet.numberAt(row, column)
            ? !mayBeYear
            : cell.starts_with('#') && cell.size() > 1 && cell[1] != ' ' && cell == toUpper(cell))
      return false;
    hasWords |= !cell.empty() && (cell.size() > 12 || cell.find_first_of("0123456789") != 0);
  }
  return hasWords;
}

} // namespace

Spreadsheet::Spreadsheet(const std::string& file, const RunOptions& options) : file_(file) {
  try {
    if (!options.inputs->contains(file))
      options.inputs->emplace(file, readFile(file, mostBytes));
  } catch (const std::system_error& error) {
    throw UsageError("cannot read " + file + ": " + error.code().message());
  }
  std::string_view text = options.inputs->at(file);
  digest = checksum(text);
  if (text.find('\0') != text.npos)
    throw UsageError(file + " is a workbook, or is in UTF-16; save it as CSV UTF-8");
  text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
  separator_ = text.starts_with("sep=") && text.size() > 4 ? text[4] : separatorOf(text);
  rows = split(text, separator_);

  std::size_t margin = SIZE_MAX;
  for (const Row& row : rows) {
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    margin = std::min(margin, static_cast<std::size_t>(first - row.cells.begin()));
    for (const std::string& cell : row.cells) {
      hasDecimalComma_ |= cell.find(',') != cell.npos && readNumber(replaced(cell, ',', ".")) &&
                          (separator_ == ';' || !mayBeThousands(cell, ','));
      hasDecimalPoint_ |=
          cell.find('.') != cell.npos && readNumber(cell) && !mayBeThousands(cell, '.');
    }
  }
  for (Row& row : rows)
    row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(margin));
  firstColumn += rows.empty() ? 0 : margin;
}

std::optional<std::string> Spreadsheet::numberAt(const Row& row, std::size_t column) const {
  std::string text = column < row.cells.size() ? withoutSpaces(row.cells[column]) : "";
  const bool isPercentage = text.ends_with('%');
  text.resize(text.size() - (isPercentage ? 1 : 0));
  text.erase(0, text.starts_with('+') ? 1 : 0);
  const std::string pointed = replaced(text, ',', ".");
  const std::optional<double> number = readNumber(pointed);
  if (!number)
    return std::nullopt;
  // Semicolons are what a spreadsheet writes where the decimal sign is a comma.
  if (mayBeThousands(text,
                     hasDecimalComma_ || (separator_ == ';' && !hasDecimalPoint_) ? '.' : ','))
    refuse(row, column,
           "the sign in '" + text +
               "' may be a decimal one, or may part thousands; "
               "save the numbers with no thousands separator");
  return isPercentage ? fmt::format("{:.15g}", *number / 100) : pointed;
}

std::string Spreadsheet::placeOf(const Row& row, std::size_t column) const {
  return fmt::format("{}, row {}, column {}", file_, row.line, firstColumn + column);
}

void Spreadsheet::refuse(const Row& row, std::size_t column, const std::string& fault) const {
  throw UsageError(placeOf(row, column) + ": " + withValidCharacters(fault));
}

Load readLoad(const Program& program, const RunOptions& options, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == text.npos)
    throw UsageError("--load needs NAME=FILE, not '" + text + "'");
  const std::size_t tunable = findLoadable(program, text.substr(0, equals));
  const Spreadsheet sheet(text.substr(equals + 1), options);
  Load load{tunable, text.substr(equals + 1), sheet.digest, sheet.firstColumn, {}};

  for (const Row& row : sheet.rows) {
    std::vector<double> cells;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const std::optional<std::string> number = sheet.numberAt(row, column);
      cells.push_back(
          (number ? readNumber(*number) : labelCalled(program, row.cells[column])).value_or(NAN));
    }
    const auto isText = [](double cell) { return std::isnan(cell); };
    if (load.rows.empty() && isTitle(sheet, row) && std::ranges::any_of(cells, isText))
      continue;
    if (const auto bad = std::find_if(cells.begin() + 1, cells.end(), isText); bad != cells.end()) {
      const auto column = static_cast<std::size_t>(bad - cells.begin());
      sheet.refuse(row, column,
                   row.cells[column].empty() ? "the cell is empty; write 0 if that is meant"
                                             : "'" + row.cells[column] + "' is not a number");
    }
    if (const std::size_t width = (load.rows.empty() ? cells : load.rows[0].cells).size();
        cells.size() != width)
      sheet.refuse(row, std::min(width, cells.size()),
                   fmt::format("this row has {} cells, but row {} has {}", cells.size(),
                               load.rows[0].line, width));
    load.rows.push_back({row.line, std::move(cells)});
  }
  if (load.rows.empty())
    throw UsageError(load.file + " has no numbers");
  return load;
}

} // namespace gpssc::runtime
