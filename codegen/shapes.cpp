#include "codegen/shapes.h"

#include <algorithm>
#include <fmt/format.h>

namespace gpssc::codegen {
namespace {

/// The constants that stand in one place of each body.
using Column = cpp::Terms;

/// How far each block that the column names is from its own, if that is always the same.
std::optional<std::int64_t> distanceOf(const Column& column,
                                       const std::vector<BlockNumber>& blocks) {
  if (column[0].datumType != "BlockNumber")
    return std::nullopt;
  const std::int64_t distance = std::stoll(column[0].text) - blocks[0];
  for (std::size_t i = 0; i < blocks.size(); ++i)
    if (std::stoll(column[i].text) - blocks[i] != distance)
      return std::nullopt;
  return distance;
}

cpp::Body writeTable(const std::string& name, const std::vector<Column>& columns) {
  cpp::Body fields;
  cpp::Terms rows(columns[0].size(), cpp::braces({}));
  for (const Column& column : columns) {
    fields.simple(fmt::format("{} operand{}", column[0].datumType, fields.size() + 1));
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i].operands.push_back(column[i]);
  }
  return cpp::Body()
      .define("struct " + name + "_row", fields, ";")
      .table(fmt::format("constexpr {0}_row {0}_rows[]", name), std::move(rows));
}

} // namespace

std::string shapeOf(cpp::Body body) {
  for (cpp::Term* datum : cpp::dataOf(body))
    datum->text = datum->datumType;
  return print(body);
}

SharedFunction share(const std::string& name, std::vector<cpp::Body> bodies,
                     const std::vector<BlockNumber>& blocks) {
  const std::vector<cpp::Term*> places = cpp::dataOf(bodies[0]);
  std::vector<Column> all(places.size());
  for (cpp::Body& body : bodies)
    for (std::size_t place = 0; const cpp::Term* datum : cpp::dataOf(body))
      all[place++].push_back(*datum);

  std::vector<Column> stored;
  for (std::size_t place = 0; const Column& column : all) {
    cpp::Term& term = *places[place++];
    if (std::ranges::count(column, column[0]) == std::ssize(column))
      continue;
    if (const std::optional<std::int64_t> distance = distanceOf(column, blocks)) {
      term = *distance == 0
                 ? "block"
                 : fmt::format("block {} {}", *distance > 0 ? '+' : '-', std::abs(*distance));
      continue;
    }
    const std::ptrdiff_t index = std::ranges::find(stored, column) - stored.begin();
    if (index == std::ssize(stored))
      stored.push_back(column);
    term = fmt::format("row.operand{}", index + 1);
  }
  if (stored.empty())
    return {{}, std::move(bodies[0])};
  return {writeTable(name, stored), cpp::Body()
                                        .assign("const auto& row", name + "_rows[rowOf[block]]")
                                        .append(std::move(bodies[0]))};
}

} // namespace gpssc::codegen
