#include "runtime/process/output.h"

#include "runtime/common/usage_error.h"
#include "support/files.h"
#include "support/text.h"

#include <cstring>
#include <fstream>

namespace gpssc::runtime {
namespace {

namespace fs = std::filesystem;

/// Such as /dev/null or a pipe, which can be written but not replaced.
bool isDevice(const std::string& file) {
  std::error_code missing;
  return fs::is_other(file, missing);
}

template <class Work>
void writing(const std::string& file, Work work) {
  try {
    work();
  } catch (const std::system_error& error) {
    throw UsageError("cannot write " + file + ": " + error.code().message());
  }
}

} // namespace

Output::Output(std::string file, std::FILE* stream, bool keepsText)
    : file_(std::move(file)), stream_(stream), keepsText_(keepsText || !file_.empty()) {}

void Output::write(std::string_view text) {
  if (keepsText_)
    text_ += text;
  if (file_.empty())
    std::fwrite(text.data(), 1, text.size(), stream_);
}

void Output::flush() {
  if (file_.empty() && (std::fflush(stream_) != 0 || std::ferror(stream_) != 0))
    throw UsageError(std::string("cannot write the report: ") + std::strerror(errno));
}

void Output::finish(bool hasResults) {
  if (file_.empty())
    flush();
  else if (!hasResults && fs::is_regular_file(file_))
    std::fprintf(stderr, "note: there are no results, so %s is left as it was\n", file_.c_str());
  else if (!isDevice(file_))
    writing(file_, [&] { replaceFile(file_, text_); });
  else if (!(std::ofstream(file_) << text_ << std::flush))
    throw UsageError("cannot write " + file_ + ": " + std::strerror(errno));
}

void Output::checkWritable(const std::string& file) {
  if (!isDevice(file))
    writing(file, [&] { checkReplaceable(file); });
}

void checkIsNoModel(const std::string& option, const std::string& file) {
  if (std::error_code missing; toLower(file).ends_with(".gps") && fs::exists(file, missing))
    throw UsageError(option + " would overwrite the model " + file + "; give another name");
}

} // namespace gpssc::runtime
