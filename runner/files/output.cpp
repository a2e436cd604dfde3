#include "runner/files/output.h"

#include "runner/platform/platform.h"
#include "support/text.h"
#include "support/usage_error.h"

#include <algorithm>

namespace gpssc::runtime {
namespace {

namespace fs = std::filesystem;

/// Short results leave no temporary file in view while the model runs.
constexpr std::size_t mostBytesHeld = 4 << 20;

std::string describeFailure(const std::string& file, const std::system_error& error) {
  return "cannot write " + (file.empty() ? "the report" : file) + ": " + error.code().message();
}

void check(bool hasSucceeded) {
  if (!hasSucceeded)
    throw std::system_error(errno, std::generic_category());
}

} // namespace

Output::Output(std::string file, std::FILE* stream, Format format, bool keepsText)
    : file_(std::move(file)), stream_(file_.empty() ? stream : nullptr), format_(format),
      keepsText_(keepsText) {
  if (file_.empty() || !isStream(file_))
    return;
  opened_.reset(openStream(file_));
  stream_ = opened_.get();
  writing([&] { check(stream_ != nullptr); });
}

template <class Work>
void Output::writing(Work work) {
  try {
    if (failure_.empty())
      work();
  } catch (const std::system_error& error) {
    failure_ = describeFailure(file_, error);
  }
  if (!failure_.empty() && !defersFailure_)
    throw UsageError(failure_);
}

void Output::write(std::string_view text) {
  writing([&] {
    if (stream_ != nullptr)
      check(std::fwrite(text.data(), 1, text.size(), stream_) == text.size());
    else if (!keepsText_ && text_.size() > mostBytesHeld)
      spill();
  });
  if (keepsText_ || (stream_ == nullptr && failure_.empty()))
    text_ += text;
}

void Output::spill() {
  // Without the mark, Excel would take a CSV file to be in the system's code page.
  const auto isForeign = [](char byte) { return (byte & 0x80) != 0; };
  if (!replacement_)
    replacement_.emplace(file_).write(
        format_ == Format::Csv && std::ranges::any_of(text_, isForeign) ? byteOrderMark : "");
  replacement_->write(text_);
  text_.clear();
}

void Output::flush() {
  if (stream_ != nullptr)
    writing([&] { check(std::fflush(stream_) == 0); });
}

void Output::finish(bool hasResults) {
  defersFailure_ = false;
  if (stream_ != nullptr)
    flush();
  else if (!hasResults && fs::is_regular_file(file_))
    std::fputs(("note: there are no results, so " + file_ + " is left as it was\n").c_str(),
               stderr);
  else
    writing([&] {
      spill();
      replacement_->commit();
    });
}

// The reader of a named pipe would see it close.
bool Output::canBeHandedOver() const {
  std::error_code missing;
  return !replacement_ && failure_.empty() &&
         (!fs::is_fifo(file_, missing) || descriptorNamedBy(file_));
}

void Output::checkWritable(const std::string& file) {
  try {
    if (!isStream(file))
      checkReplaceable(file);
  } catch (const std::system_error& error) {
    throw UsageError(describeFailure(file, error));
  }
}

void checkIsNoModel(const std::string& option, const std::string& file) {
  if (std::error_code missing; toLower(file).ends_with(".gps") && fs::exists(file, missing))
    throw UsageError(option + " would overwrite the model " + file + "; give another name");
}

} // namespace gpssc::runtime
