#include "runtime/entities/cells.h"

namespace gpssc::runtime {

void Matrix::reshape(Span<std::int64_t> extents) {
  std::int64_t cells = 1;
  for (std::size_t i = mostDimensions; i-- > 0;) {
    const std::int64_t extent = i < extents.size() ? extents[i] : 1;
    if (extent <= 0)
      fail("a matrix cannot have a dimension of %ld", extent);
    if (extent > mostCells / cells)
      fail("the matrix has more than %ld elements, which is the limit", mostCells);
    extents_[i] = extent;
    strides_[i] = cells;
    cells *= extent;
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
