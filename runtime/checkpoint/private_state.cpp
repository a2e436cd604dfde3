// The transfer() members of the simulation's own classes. They stand together because they are part
// of the checkpoint format, and so that the core need not know of archives.
#include "runtime/common/archive.h"
#include "runtime/core/simulation.h"
#include "runtime/entities/inventory.h"
#include "runtime/random/lehmer.h"

namespace gpssc::runtime {

void Clock::transfer(Archive& archive) {
  archive(now_, origin_, periodStart_);
  set(now_);
}

void Occupancy::transfer(Archive& archive) {
  archive(content, entries, minimum, maximum, balance, settledArea);
}

void Table::transfer(Archive& archive) {
  archive(firstLimit, width, frequencies, count, firstValue_);
  for (Sums* sums : {&recent_, &settled_})
    archive(sums->values, sums->offsets, sums->squares);
}

void Matrix::transfer(Archive& archive, Simulation& sim) {
  const auto sizes = archive.pass(std::vector(extents().begin(), extents().end()));
  if (archive.isReading())
    reshape(sim, {sizes.data(), sizes.size()});
  for (Value& each : cells_)
    archive(each);
}

void Function::transfer(Archive& archive, Simulation& sim) {
  archive(xs_);
  if (archive.isReading())
    prepareSampling(sim);
}

void OverlapGuard::transfer(Archive& archive) {
  archive(stretches_);
}

/// Its streams come back as they are read.
void OverlapGuard::Stretch::transfer(Archive& archive) {
  archive(seed, stepsUsed);
}

void CorrelationGuard::transfer(Archive& archive) {
  archive(bySeed_);
}

void CorrelationGuard::Twins::transfer(Archive& archive) {
  archive(cut, relative);
}

void Stream::transfer(Archive& archive) {
  dropBatch();
  archive(mode_, seed_, state_.x, state_.unreadBytes, position_, spareNormal_.present,
          spareNormal_.value);
  archive.since(2, exposure_);
  if (archive.isReading() && mode_ == Mode::World &&
      shared_.setup.generator == Generator::GuardedWorld)
    joinGuards();

  std::vector<BlockNumber> blocks;
  for (BlockNumber block = 0; block < substreams_.size(); ++block)
    if (substreams_[block] != nullptr)
      blocks.push_back(block);
  for (const BlockNumber block : archive.pass(blocks))
    forBlock(block).transfer(archive);
}

} // namespace gpssc::runtime
