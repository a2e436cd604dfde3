#include "runtime/entities/matrix.h"

namespace gpssc::runtime {

void Matrix::reshape(Span<std::int64_t> extents) {
  std::int64_t cells = 1;
  for (const std::int64_t extent : extents) {
    if (extent <= 0)
      fail("a matrix cannot have a dimension of %ld", extent);
    if (extent > mostCells / cells)
      fail("the matrix has more than %ld elements, which is the limit", mostCells);
    cells *= extent;
  }
  // Nothing changes until all is well, because the debugger goes on after an error.
  std::int64_t stride = cells;
  for (std::size_t i = 0; i < mostDimensions; ++i) {
    extents_[i] = i < extents.size() ? extents[i] : 1;
    strides_[i] = stride /= extents_[i];
  }
  dimensions_ = extents.size();
  cells_.reset(static_cast<std::size_t>(cells));
}

void Matrix::fill(const Value& value) {
  for (Value& cell : cells_)
    cell = value;
}

void Matrix::failOutOfRange(std::size_t dimension, std::int64_t index) const {
  fail("matrix index %ld is out of range: dimension %zu runs from 1 to %ld", index, dimension + 1,
       extents_[dimension]);
}

} // namespace gpssc::runtime
