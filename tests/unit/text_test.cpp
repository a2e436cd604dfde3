#include "support/text.h"

#include <gtest/gtest.h>

namespace gpssc {
namespace {

TEST(Text, ChangesCaseInEachAlphabet) {
  for (const auto& [small, capital] : {std::pair{"az@[`{09", "AZ@[`{09"},
                                       {"àöøþÿ×÷", "ÀÖØÞŸ×÷"},
                                       {"āįĳķĺňŋŷźž", "ĀĮĲĶĹŇŊŶŹŽ"},
                                       {"αρσωάέίόύώϋ", "ΑΡΣΩΆΈΊΌΎΏΫ"},
                                       {"аяёєіїґў", "АЯЁЄІЇҐЎ"},
                                       {"әғқңөұүһӏӂ", "ӘҒҚҢӨҰҮҺӀӁ"}}) {
    EXPECT_EQ(toUpper(small), capital);
    EXPECT_EQ(toUpper(capital), capital);
    EXPECT_EQ(toLower(capital), small);
    EXPECT_EQ(toLower(small), small);
  }
}

TEST(Text, LettersWithNoPartnerStay) {
  EXPECT_EQ(toUpper("ßıĸ日"), "ßıĸ日");
  EXPECT_EQ(toUpper("ς"), "Σ");
}

TEST(Text, InvalidBytesPassThroughAsOneCharacterEach) {
  EXPECT_EQ(toUpper("a\xff\xd0z\xe0"), "A\xff\xd0Z\xe0");
  for (const std::string_view invalid :
       {"\x80", "\xc1\x81", "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"})
    EXPECT_EQ(characterCount(invalid), invalid.size());
}

TEST(Text, CountsCharacters) {
  EXPECT_EQ(characterCount(""), 0U);
  EXPECT_EQ(characterCount("aя€😀"), 4U);
  EXPECT_EQ(byteOffset("aя€😀", 0), 0U);
  EXPECT_EQ(byteOffset("aя€😀", 3), 6U);
  EXPECT_EQ(byteOffset("aя€😀", 99), 10U);
}

TEST(Text, EveryCharacterReadsBack) {
  for (char32_t code = 0; code <= 0x10ffff; code = code == 0xd7ff ? 0xe000 : code + 1) {
    std::string text;
    appendCharacter(text, code);
    const Character read = firstCharacter(text);
    ASSERT_TRUE(read.code == code && read.size == text.size()) << static_cast<int>(code);
  }
}

} // namespace
} // namespace gpssc
