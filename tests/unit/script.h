// Random sequences of operations for property tests. RapidCheck picks the seed and the length, and
// shrinks a failure to the shortest script that shows it.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>

namespace gpssc {

class Script {
public:
  Script(std::uint32_t seed, int length) : random_(seed), length_(length) {}

  bool goesOn() { return ++step_ <= length_; }

  /// Whether to add a member or remove one. Spells of growth, balance and decline take a structure
  /// through all its sizes.
  bool grows() {
    if (step_ >= spellEnd_) {
      spellEnd_ = step_ + among({20, 300, 3000});
      growthInTen_ = among({1, 5, 5, 9, 10});
    }
    return below(10) < growthInTen_;
  }

  std::int64_t below(std::int64_t bound) { return static_cast<std::int64_t>(random_()) % bound; }
  bool oneIn(int count) { return below(count) == 0; }
  int among(std::initializer_list<int> choices) {
    return choices.begin()[below(std::ssize(choices))];
  }

  template <class T>
  T takeFrom(std::vector<T>& elements) {
    const auto place = elements.begin() + below(std::ssize(elements));
    const T element = *place;
    elements.erase(place);
    return element;
  }

private:
  std::mt19937 random_;
  int length_;
  int step_ = 0;
  int spellEnd_ = 0;
  int growthInTen_ = 0;
};

template <class Property>
void forAllScripts(Property property, int mostSteps = 10'000) {
  EXPECT_TRUE(rc::check([&] {
    Script script(*rc::gen::noShrink(rc::gen::arbitrary<std::uint32_t>()),
                  *rc::gen::inRange(0, mostSteps));
    property(script);
  }));
}

} // namespace gpssc
