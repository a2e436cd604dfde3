// The text of a model: its file, those that it includes, and the statements given with -c.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace gpssc::frontend {

using FileId = std::uint32_t;

struct Location {
  FileId file = 0;
  std::uint32_t line = 0;   ///< From 1. It is 0 for the file as a whole.
  std::uint32_t column = 0; ///< In characters, from 1.

  auto operator<=>(const Location&) const = default;
};

class SourceFile {
public:
  /// `text` is valid UTF-8 with "\n" line ends.
  SourceFile(std::string name, std::string text, std::string guessedCharset);

  const std::string& name() const { return name_; }
  /// It ends in a newline, unless it is empty.
  const std::string& text() const { return text_; }
  /// Empty if the character set is known.
  const std::string& guessedCharset() const { return guessedCharset_; }

  std::uint32_t lineCount() const { return static_cast<std::uint32_t>(lineStarts_.size() - 1); }
  /// Without its newline. Empty if there is no such line.
  std::string_view line(std::uint32_t number) const;

private:
  std::string name_;
  std::string text_;
  std::string guessedCharset_;
  std::vector<std::size_t> lineStarts_;
};

class Sources {
public:
  FileId add(std::string name, std::string text, std::string guessedCharset = "");

  const SourceFile& operator[](FileId file) const { return files_[file]; }
  const std::deque<SourceFile>& files() const { return files_; }
  std::string_view lineAt(Location location) const {
    return files_[location.file].line(location.line);
  }

private:
  std::deque<SourceFile> files_;
};

} // namespace gpssc::frontend
