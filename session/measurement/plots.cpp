#include "session/measurement/plots.h"

#include "runtime/base/error_stop.h"
#include "session/measurement/peek.h"
#include "support/archive.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace gpssc::runtime {
namespace {

using Points = std::vector<Series::Point>;

constexpr std::size_t mostPoints = 6000;
} // namespace

void thin(Points& points, double spans) {
  const double start = points.front().time;
  const double width = (points.back().time - start) / spans;
  const auto spanOf = [&](const Series::Point& point) {
    return std::floor(ratio(point.time - start, width));
  };
  Points kept = {points.front()};
  for (auto first = points.begin() + 1; first != points.end();) {
    const auto end = std::find_if(first, points.end(), [&](const Series::Point& point) {
      return spanOf(point) != spanOf(*first);
    });
    const auto [least, greatest] =
        std::ranges::minmax_element(first, end, {}, &Series::Point::value);
    std::array chosen = {least, greatest, end - 1};
    std::ranges::sort(chosen);
    std::for_each(chosen.begin(), std::unique(chosen.begin(), chosen.end()),
                  [&](Points::iterator point) { kept.push_back(*point); });
    first = end;
  }
  points = std::move(kept);
}

namespace {

/// While an expression cannot be evaluated, it has no points.
void extend(Series& series, Engine& engine, Simulation& sim, std::uint32_t index,
            bool evenIfUnchanged) {
  double value = 0;
  try {
    value = peek(sim, [&] { return engine.plot(sim, index); });
  } catch (const ErrorStop& stop) {
    series.error = stop.what();
    return;
  }
  Points& points = series.points;
  if (!std::isfinite(value) || (!points.empty() && points.back().value == value &&
                                (!evenIfUnchanged || points.back().time == sim.clock.now())))
    return;
  points.push_back({sim.clock.now(), value});
  if (points.size() > mostPoints)
    thin(points, 1000);
}

} // namespace

Plots::Plots(Engine& engine, Span<const char*> expressions) : engine_(engine) {
  for (const char* expression : expressions)
    series_.push_back({expression});
}

void Plots::sample(Simulation& sim) {
  for (std::uint32_t i = 0; i < series_.size(); ++i)
    extend(series_[i], engine_, sim, i, false);
}

void Plots::clear() {
  for (Series& series : series_)
    series.points.clear();
}

std::vector<Series> Plots::series(Simulation& sim) const {
  std::vector<Series> all = series_;
  for (std::uint32_t i = 0; i < all.size(); ++i)
    extend(all[i], engine_, sim, i, true);
  return all;
}

void Plots::transfer(Archive& archive) {
  archive(series_);
}

} // namespace gpssc::runtime
