#include "library/expressions/functions.h"

#include "runtime/scheduler/simulation.h"

#include <algorithm>

namespace gpssc::runtime::library {
namespace {

double sample(Simulation& sim, const Function& function) {
  sim.evaluation.checkNotPeeking("draws a random number");
  Stream& stream = function.fixedStream != nullptr
                       ? *function.fixedStream
                       : sim.entities.numbered<Stream>(function.streamNumber(sim));
  const double u = stream.uniform();
  const std::uint32_t drawn = stream.below(static_cast<std::uint32_t>(function.slots.size()));
  const std::uint32_t choices[] = {function.slots[drawn].alias, drawn};
  const std::size_t slot = choices[u < function.slots[drawn].cutoff ? 1 : 0];
  const double low = function.ys[slot](sim);
  if (function.type != Keyword::C)
    return low;
  const double high = function.ys[std::min(slot + 1, function.ys.size() - 1)](sim);
  return low + (high - low) * stream.uniform();
}

double lookUp(Simulation& sim, const Function& function) {
  const double x = function.argument(sim);
  if (function.type == Keyword::L || function.type == Keyword::M) {
    const std::int64_t position = toInteger(x);
    if (position < 1 || static_cast<std::size_t>(position) > function.ys.size())
      fail("the argument of {} is {}, outside its list of 1 to {}", about(function), position,
           function.ys.size());
    sim.evaluation.noteSwitch({position});
    return function.ys[static_cast<std::size_t>(position - 1)](sim);
  }
  const auto right = static_cast<std::size_t>(
      std::lower_bound(function.xs.begin(), function.xs.end(), x) - function.xs.begin());
  if (sim.evaluation.switches != nullptr) [[unlikely]]
    sim.evaluation.noteSwitch(
        {static_cast<std::int64_t>(right), x,
         std::min(right > 0 ? x - function.xs[right - 1] : never,
                  right < function.xs.size() ? function.xs[right] - x : never)});
  if (function.type != Keyword::C || right == 0 || right == function.xs.size())
    return function.ys[std::min(right, function.xs.size() - 1)](sim);
  const double low = function.ys[right - 1](sim);
  const double high = function.ys[right](sim);
  return low + (high - low) * (x - function.xs[right - 1]) /
                   (function.xs[right] - function.xs[right - 1]);
}

} // namespace

void complete(Simulation& sim, Function& function) {
  function.isComplete = !function.streamNumber;
  if (function.isComplete)
    return;
  if (function.type == Keyword::L || function.type == Keyword::M)
    fail("a function of type L or M cannot have a random argument");
  if (function.xs[0] < 0 || function.xs.back() > 1)
    fail("the X values of a random function are probabilities, from 0 to 1");
  if (function.type == Keyword::C ? function.xs[0] != 0 : function.xs.back() != 1)
    fail(function.type == Keyword::C
             ? "the first X value of a random function of type C must be 0"
             : "the last X value of a random function of type D or E must be 1");
  function.fixedStream = function.streamNumber.isConstant()
                             ? &sim.entities.numbered<Stream>(function.streamNumber(sim))
                             : nullptr;
  function.buildAliasTable();
  function.isComplete = true;
}

double function(Simulation& sim, const Function& function) {
  if (!function.isComplete) [[unlikely]]
    fail("{} is used before its definition has succeeded", about(function));
  return sim.evaluation.nested(
      [&] { return function.streamNumber ? sample(sim, function) : lookUp(sim, function); });
}

} // namespace gpssc::runtime::library
