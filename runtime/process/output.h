// Where results go. Each function throws UsageError if it cannot write.
#pragma once

#include <cstdio>
#include <string>

namespace gpssc::runtime {

class Output {
public:
  /// To `file` if it is named, and otherwise to `stream` as it comes.
  Output(std::string file, std::FILE* stream, bool keepsText);

  void write(std::string_view text);
  void flush();
  /// Only now is a file replaced, and only if that does not swap earlier results for none.
  void finish(bool hasResults);

  /// All so far, if it `keepsText`.
  const std::string& text() const { return text_; }

  /// So that a long run does not fail at its very end.
  static void checkWritable(const std::string& file);

private:
  std::string file_;
  std::FILE* stream_;
  bool keepsText_;
  std::string text_;
};

/// A slip of the shell's completion must not cost a model.
void checkIsNoModel(const std::string& option, const std::string& file);

} // namespace gpssc::runtime
