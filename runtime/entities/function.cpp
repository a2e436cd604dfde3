#include "runtime/entities/function.h"

#include "runtime/core/simulation.h"

#include <algorithm>
#include <deque>

namespace gpssc::runtime {

void Function::setCode(Keyword type, Deferred<double> argument, Deferred<std::int64_t> stream,
                       Span<Deferred<double>> points) {
  type_ = type;
  argument_ = argument;
  streamNumber_ = stream;
  ys_.clear();
  for (std::size_t i = 1; i < points.size(); i += 2)
    ys_.push(points[i]);
}

void Function::evaluateXs(Simulation& sim, Span<Deferred<double>> points) {
  xs_.clear();
  isComplete_ = false;
  for (std::size_t i = 0; i < points.size(); i += 2) {
    const double x = points[i](sim);
    if (!xs_.empty() && x < xs_.back())
      fail("the X values of {} must not decrease, but {:g} follows {:g}", about(*this), x,
           xs_.back());
    xs_.push(x);
  }
  prepareSampling(sim);
}

void Function::prepareSampling(Simulation& sim) {
  isComplete_ = !streamNumber_;
  if (isComplete_)
    return;
  if (type_ == Keyword::L || type_ == Keyword::M)
    fail("a function of type L or M cannot have a random argument");
  if (xs_[0] < 0 || xs_.back() > 1)
    fail("the X values of a random function are probabilities, from 0 to 1");
  if (type_ == Keyword::C ? xs_[0] != 0 : xs_.back() != 1)
    fail(type_ == Keyword::C ? "the first X value of a random function of type C must be 0"
                             : "the last X value of a random function of type D or E must be 1");
  fixedStream_ = streamNumber_.isConstant() ? &sim.entity<Stream>(streamNumber_(sim)) : nullptr;
  buildAliasTable();
  isComplete_ = true;
}

/// GPSS World samples by the alias method, so the order of pairing decides every draw.
void Function::buildAliasTable() {
  const auto count = static_cast<std::uint32_t>(xs_.size());
  std::deque<std::uint32_t> rich;
  std::deque<std::uint32_t> poor;
  slots_.clear();
  for (std::uint32_t i = 0; i < count; ++i) {
    // Type C has a slot between each two points, and a flat one after the last.
    const double probability = type_ == Keyword::C ? (i + 1 < count ? xs_[i + 1] : 1) - xs_[i]
                                                   : xs_[i] - (i > 0 ? xs_[i - 1] : 0);
    slots_.push({probability * count, i});
    (slots_[i].cutoff >= 1 ? rich : poor).push_back(i);
  }
  while (!rich.empty() && !poor.empty()) {
    Slot& taker = slots_[poor.front()];
    Slot& donor = slots_[rich.front()];
    poor.pop_front();
    taker.alias = rich.front();
    donor.cutoff += taker.cutoff - 1;
    if (donor.cutoff < 1) {
      poor.push_front(rich.front());
      rich.pop_front();
    }
  }
}

double Function::evaluate(Simulation& sim) const {
  if (!isComplete_) [[unlikely]]
    fail("{} is used before its definition has succeeded", about(*this));
  return sim.nested([&] { return streamNumber_ ? sample(sim) : lookUp(sim); });
}

double Function::sample(Simulation& sim) const {
  sim.checkNotPeeking("draws a random number");
  Stream& stream = fixedStream_ != nullptr ? *fixedStream_ : sim.entity<Stream>(streamNumber_(sim));
  const double u = stream.uniform();
  const std::uint32_t drawn = stream.below(static_cast<std::uint32_t>(slots_.size()));
  const std::uint32_t choices[] = {slots_[drawn].alias, drawn};
  const std::size_t slot = choices[u < slots_[drawn].cutoff ? 1 : 0];
  const double low = ys_[slot](sim);
  if (type_ != Keyword::C)
    return low;
  const double high = ys_[std::min(slot + 1, ys_.size() - 1)](sim);
  return low + (high - low) * stream.uniform();
}

double Function::lookUp(Simulation& sim) const {
  const double x = argument_(sim);
  if (type_ == Keyword::L || type_ == Keyword::M) {
    const std::int64_t position = toInteger(x);
    if (position < 1 || static_cast<std::size_t>(position) > ys_.size())
      fail("the argument of {} is {}, outside its list of 1 to {}", about(*this), position,
           ys_.size());
    sim.noteSwitch({position});
    return ys_[static_cast<std::size_t>(position - 1)](sim);
  }
  const auto right =
      static_cast<std::size_t>(std::lower_bound(xs_.begin(), xs_.end(), x) - xs_.begin());
  if (sim.switches != nullptr) [[unlikely]]
    sim.noteSwitch({static_cast<std::int64_t>(right), x,
                    std::min(right > 0 ? x - xs_[right - 1] : never,
                             right < xs_.size() ? xs_[right] - x : never)});
  if (type_ != Keyword::C || right == 0 || right == xs_.size())
    return ys_[std::min(right, xs_.size() - 1)](sim);
  const double low = ys_[right - 1](sim);
  const double high = ys_[right](sim);
  return low + (high - low) * (x - xs_[right - 1]) / (xs_[right] - xs_[right - 1]);
}

} // namespace gpssc::runtime
