// Where results go. Each function throws UsageError if it cannot write.
#pragma once

#include "runner/formats/format.h"
#include "support/files.h"

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace gpssc::runtime {

class Output {
public:
  /// To `file` if it is named, and otherwise to `stream` as it comes. A device, a pipe or an open
  /// descriptor is written as a stream is.
  Output(std::string file, std::FILE* stream, Format format, bool keepsText);

  /// For a run that has more to save than this: a failure is then thrown only by finish().
  void deferFailure() { defersFailure_ = true; }

  void write(std::string_view text);
  void flush();
  /// Only now is a file replaced, and only if that does not swap earlier results for none.
  void finish(bool hasResults);

  /// All so far, if it `keepsText`.
  const std::string& text() const { return text_; }

  /// Whether another process could go on with it, given its text.
  bool canBeHandedOver() const;
  void adopt(std::string text) { text_ = std::move(text); }

  /// So that a long run does not fail at its very end.
  static void checkWritable(const std::string& file);

private:
  template <class Work>
  void writing(Work work);
  void spill();

  std::string file_;
  std::FILE* stream_; ///< Null for a file that is replaced.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened_{nullptr, std::fclose};
  Format format_;
  bool keepsText_;
  bool defersFailure_ = false;
  std::string text_;
  std::string failure_;
  std::optional<Replacement> replacement_;
};

/// A slip of the shell's completion must not cost a model.
void checkIsNoModel(const std::string& option, const std::string& file);

} // namespace gpssc::runtime
