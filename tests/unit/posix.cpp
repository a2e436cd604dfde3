#include "support/files.h"

#include "tests/unit/scratch_files.h"

#include <array>
#include <gtest/gtest.h>
#include <unistd.h>

namespace gpssc {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
protected:
  Files() {
    scratch.write("root/Data/Вход.txt", "inside");
    scratch.write("root2/other.txt", "outside");
  }

  std::optional<fs::path> resolve(std::string_view name) const {
    return resolveInside(name, root, {&root, 1});
  }

  ScratchFiles scratch;
  fs::path root = scratch / "root";
  fs::path input = root / "Data/Вход.txt";
};

template <typename Action>
std::error_code errorOf(Action action) {
  try {
    action();
    return {};
  } catch (const std::system_error& error) {
    return error.code();
  }
}

TEST_F(Files, WindowsHabitsWork) {
  EXPECT_EQ(resolve("DATA\\вХОД.TXT"), input);
  EXPECT_EQ(resolve(".\\data\\..\\data\\New.txt"), root / "Data/New.txt");
}

TEST_F(Files, AnExactNameWins) {
  scratch.write("root/a.txt", "");
  scratch.write("root/A.txt", "");
  EXPECT_EQ(resolve("a.txt"), root / "a.txt");
  EXPECT_EQ(resolve("a.TXT"), root / "A.txt");
}

TEST_F(Files, OnlyTheDestinationMustBeInside) {
  EXPECT_EQ(resolve(input.native()), input);
  EXPECT_EQ(resolve("../root/Data/Вход.txt"), input);
  EXPECT_EQ(resolve("../root2/other.txt"), std::nullopt);
  EXPECT_EQ(resolve("missing/../../root2/other.txt"), std::nullopt);
  EXPECT_EQ(resolve((scratch / "root2/other.txt").native()), std::nullopt);
}

TEST_F(Files, SomeNamesLeadNowhere) {
  for (const char* name : {"C:\\x", "c:x", "\\\\server\\share"})
    EXPECT_EQ(resolve(name), std::nullopt) << name;
  EXPECT_EQ(resolve(std::string("..\0x", 4)), std::nullopt);
}

TEST_F(Files, LinksAreFollowed) {
  fs::create_symlink("Data/Вход.txt", root / "in");
  fs::create_symlink("../root2", root / "out");
  fs::create_symlink(scratch / "absent", root / "dangling");
  fs::create_symlink("cycle", root / "cycle");
  EXPECT_EQ(resolve("IN"), input);
  for (const char* name : {"out/other.txt", "out/../x", "missing/../OUT/x", "dangling", "cycle"})
    EXPECT_EQ(resolve(name), std::nullopt) << name;
}

TEST_F(Files, AnyRootWillDoEvenThroughALink) {
  fs::create_symlink("root2", scratch / "alias");
  const std::array roots{root, scratch / "alias/"};
  EXPECT_EQ(resolveInside("../root2/other.txt", root, roots), scratch / "root2/other.txt");
}

TEST_F(Files, ReadsUpToTheLimit) {
  EXPECT_EQ(readFile(input, 6), "inside");
  EXPECT_EQ(errorOf([&] { readFile(input, 5); }), std::errc::file_too_large);
  EXPECT_EQ(errorOf([&] { readFile(root / "no", 5); }), std::errc::no_such_file_or_directory);
  EXPECT_EQ(errorOf([&] { readFile(root, 5); }), std::errc::is_a_directory);
}

TEST_F(Files, StopsReadingAPipeAtTheLimit) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], "123456", 6), 6);
  EXPECT_EQ(errorOf([&] { readFile("/dev/fd/" + std::to_string(ends[0]), 5); }),
            std::errc::file_too_large);
  close(ends[0]);
  close(ends[1]);
}

TEST_F(Files, ReplacingKeepsPermissionsAndLinksAndLeavesNothingBehind) {
  const auto permissions = static_cast<fs::perms>(0662);
  fs::permissions(input, permissions);
  fs::create_symlink(input, root / "link");
  replaceFile(root / "link", "new");
  EXPECT_EQ(readFile(input, 9), "new");
  EXPECT_EQ(fs::status(input).permissions(), permissions);
  EXPECT_EQ(std::distance(fs::directory_iterator(root / "Data"), {}), 1);
}

TEST_F(Files, ReplacingReportsFailure) {
  EXPECT_EQ(errorOf([&] { replaceFile(root / "no/x", ""); }), std::errc::no_such_file_or_directory);
  EXPECT_EQ(errorOf([&] { replaceFile(root, ""); }), std::errc::is_a_directory);
}

} // namespace
} // namespace gpssc
