// A stand-in for std::span in the headers that generated code includes, which is quick to parse.
#pragma once

#include <cstddef>

namespace gpssc {

template <class T>
class Span {
public:
  constexpr Span() = default;
  constexpr Span(const T* data, std::size_t size) : data_(data), size_(size) {}
  template <std::size_t Size>
  constexpr Span(const T (&array)[Size]) : data_(array), size_(Size) {}

  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const T& operator[](std::size_t index) const { return data_[index]; }
  constexpr const T* begin() const { return data_; }
  constexpr const T* end() const { return data_ + size_; }

private:
  const T* data_ = nullptr;
  std::size_t size_ = 0;
};

} // namespace gpssc
