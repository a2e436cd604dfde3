#include "session/commands/given_data.h"

#include "runtime/entities/registries.h"
#include "session/session.h"
#include "support/usage_error.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace gpssc::runtime {
namespace {

bool standsFor(const Simulation& sim, std::size_t tunable, const Matrix& matrix) {
  const TunableInfo& info = sim.program.tunables[tunable];
  const auto* name =
      std::ranges::find(sim.program.names, std::string_view(info.name), &NameInfo::text);
  const Value& number = sim.names[static_cast<NameId>(name - sim.program.names.begin())];
  return info.kind == TunableKind::Matrix && number.isSpecified() && !number.isString() &&
         sim.registries->all<Matrix>().find(toInteger(number.number())) == &matrix;
}

/// Whether they only name or count rows or columns. A short count may be data, unless the corner is
/// a word.
bool areHeadings(const std::vector<double>& cells, double corner) {
  if (cells.size() < 3 && !std::isnan(corner))
    return false;
  for (std::size_t i = 1; i < cells.size(); ++i)
    if (cells[i] != cells[i - 1] + 1 && !(std::isnan(cells[i]) && std::isnan(cells[0])))
      return false;
  return !cells.empty() && (std::isnan(cells[0]) || cells[0] == 0 || cells[0] == 1);
}

/// The cells, row by row, without any headings. `fits(rows, columns)` says how many are wanted.
template <class Fits>
std::optional<std::vector<double>> dataOf(const Load& load, Fits fits) {
  const std::size_t width = load.rows[0].cells.size();
  for (const auto& [top, left] : {std::pair(0U, 0U), {0, 1}, {1, 0}, {1, 1}}) {
    std::vector<double> side;
    std::vector<double> data;
    for (std::size_t row = top; row < load.rows.size(); ++row) {
      const std::vector<double>& cells = load.rows[row].cells;
      side.push_back(cells[0]);
      data.insert(data.end(), cells.begin() + left, cells.end());
    }
    if (!data.empty() && fits(side.size(), width - left) &&
        (left == 0 || areHeadings(side, load.rows[0].cells[0])) &&
        (top == 0 || areHeadings({load.rows[0].cells.begin() + left, load.rows[0].cells.end()},
                                 load.rows[0].cells[0])) &&
        std::ranges::none_of(data, [](double cell) { return std::isnan(cell); }))
      return data;
  }
  return std::nullopt;
}

[[noreturn]] void failToFit(const Load& load, const std::string& wanted) {
  const auto isHeaded = [](const Load::Row& row) { return std::isnan(row.cells[0]); };
  const auto headed = std::ranges::find_if(load.rows, isHeaded);
  const bool areAllHeaded = std::ranges::all_of(load.rows, isHeaded);
  if (headed != load.rows.end() && !areAllHeaded)
    throw UsageError(fmt::format("{}, row {}, column {}: this is not a number", load.file,
                                 headed->line, load.firstColumn));
  throw UsageError(fmt::format(
      "{} has {} by {} numbers, in rows {} to {}, but {}{}", load.file, load.rows.size(),
      load.rows[0].cells.size() - (areAllHeaded ? 1 : 0), load.rows.front().line,
      load.rows.back().line, wanted,
      areAllHeaded ? "; the first column holds text, such as names or times of day, and no numbers"
                   : ""));
}

void fill(Simulation& sim, Matrix& matrix, const Load& load) {
  const auto height = static_cast<std::size_t>(matrix.extents()[0]);
  const std::size_t width = matrix.cells().size() / height;
  const auto data = dataOf(load, [&](std::size_t rows, std::size_t columns) {
    return rows * columns == height * width &&
           (rows == height || (std::min(height, width) == 1 && rows == width));
  });
  if (!data)
    failToFit(load, fmt::format("matrix {} is {}", sim.program.tunables[load.tunable].name,
                                fmt::join(matrix.extents(), " by ")));
  for (std::size_t i = 0; const double number : *data)
    matrix.cell(i++) = number == std::trunc(number) && std::abs(number) < 0x1p31 ? sim.whole(number)
                                                                                 : Value(number);
}

Value& elementAt(const Program& program, Matrix& matrix, const Setting& setting) {
  const Span<std::int64_t> extents = matrix.extents();
  for (std::size_t i = 0; i < std::max(extents.size(), setting.indices.size()); ++i)
    if (i < setting.indices.size() ? i >= extents.size() || setting.indices[i] > extents[i]
                                   : extents[i] != 1)
      throw UsageError(fmt::format("there is no element {}: the matrix is {}",
                                   qualifiedName(program, setting), fmt::join(extents, " by ")));
  return matrix.at({setting.indices.data(), setting.indices.size()});
}

} // namespace

void fillAsGiven(Command c, Matrix& matrix) {
  for (const auto& load : c.session.setup.loads)
    if (standsFor(c.sim, load->tunable, matrix))
      fill(c.sim, matrix, *load);
  for (const auto& [setting, value] : c.session.tuning.settings)
    if (!setting.indices.empty() && standsFor(c.sim, setting.tunable, matrix))
      elementAt(c.sim.program, matrix, setting) = value;
}

bool isGiven(Command c, Matrix& matrix, const Value& element) {
  return std::ranges::any_of(
             c.session.setup.loads,
             [&](const auto& load) { return standsFor(c.sim, load->tunable, matrix); }) ||
         std::ranges::any_of(c.session.tuning.settings, [&](const auto& each) {
           return !each.first.indices.empty() && standsFor(c.sim, each.first.tunable, matrix) &&
                  &elementAt(c.sim.program, matrix, each.first) == &element;
         });
}

std::vector<Deferred<double>> givenPoints(Command c, NameId function, Keyword type,
                                          Span<Deferred<double>> written) {
  const std::string_view name = c.sim.names.spelling(function);
  const auto isOf = [&](const TunableInfo& tunable, TunableKind kind) {
    return tunable.kind == kind && tunable.name == name;
  };
  const Span<TunableInfo> tunables = c.sim.program.tunables;
  const auto found = std::ranges::find_if(c.session.setup.loads, [&](const auto& load) {
    return isOf(tunables[load->tunable], TunableKind::Function) ||
           isOf(tunables[load->tunable], TunableKind::Routes);
  });
  if (found == c.session.setup.loads.end())
    return {};
  const Load& load = **found;

  const bool isList = type == Keyword::L || type == Keyword::M;
  std::size_t width = 0;
  const auto data = dataOf(load, [&](std::size_t /*rows*/, std::size_t columns) {
    return (width = columns) == 2 || (isList && columns == 1);
  });
  if (!data)
    failToFit(load,
              fmt::format("function {} needs a row for each point, with its X and its Y", name));

  const bool isOfRoutes = std::ranges::none_of(
      tunables, [&](const TunableInfo& tunable) { return isOf(tunable, TunableKind::Function); });
  const std::size_t count = data->size() / width;
  std::vector<Deferred<double>> points;
  for (std::size_t i = 0; i < count; ++i) {
    const double x = width == 2 ? (*data)[2 * i] : static_cast<double>(i + 1);
    const double y = (*data)[width * i + width - 1];
    const auto refuse = [&](const char* fault) {
      throw UsageError(fmt::format("{}, row {}: {}", load.file,
                                   load.rows[load.rows.size() - count + i].line, fault));
    };
    if (isList ? x != static_cast<double>(i + 1) : i > 0 && x < (*data)[2 * i - 2])
      refuse(isList ? "the X values of a function of type L or M count from 1"
                    : "the X values of a function must not decrease");
    // The compiler relies on that.
    bool isKnown = !isOfRoutes;
    for (std::size_t each = 1; !isKnown && each < written.size(); each += 2)
      isKnown = written[each].isConstant() && written[each](c.sim) == y;
    if (!isKnown)
      refuse("a function of labels can be given only the labels that it has in the model");
    points.insert(points.end(), {x, y});
  }
  return points;
}

} // namespace gpssc::runtime
