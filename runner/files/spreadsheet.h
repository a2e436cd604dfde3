// Tables as spreadsheets save them. Each function throws UsageError, with the row and the column.
#pragma once

#include "runner/run_options.h"
#include "support/program.h"

namespace gpssc::runtime {

class Spreadsheet {
public:
  static constexpr std::size_t mostBytes = std::size_t{256} << 20;

  struct Row {
    std::size_t line;
    std::vector<std::string> cells; ///< The last is not empty.
  };

  Spreadsheet(const std::string& file, const RunOptions& options);

  /// The cell as a number with a decimal point, if it is a number.
  std::optional<std::string> numberAt(const Row& row, std::size_t column) const;
  std::string placeOf(const Row& row, std::size_t column) const;
  [[noreturn]] void refuse(const Row& row, std::size_t column, const std::string& fault) const;

  std::vector<Row> rows; ///< Without the empty ones, and without empty columns on the left.
  std::size_t firstColumn = 1;
  std::uint32_t digest = 0;

private:
  std::string file_;
  char separator_ = ',';
  bool hasDecimalComma_ = false;
  bool hasDecimalPoint_ = false;
};

/// `text` is NAME=FILE.
Load readLoad(const Program& program, const RunOptions& options, const std::string& text);

} // namespace gpssc::runtime
