// Data streams (manual 4.16): numbered sequences of text lines, each with a current line.
//
// A file is read whole when its stream opens and replaced atomically when it closes. Operations
// give GPSS World's error codes, 0 for success, and close() gives the first that its number met.
// A stream number below 1, a file outside the directory and passing a limit are error stops.
#pragma once

#include "runtime/core/value_text.h"
#include "support/program.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpssc::runtime {

class Archive;

class DataStreams {
public:
  /// Limits on all the streams together, which keep them within about 2 GB of memory.
  static constexpr std::int64_t mostLines = 10'000'000;
  static constexpr std::int64_t mostBytes = 256 << 20;
  static constexpr std::size_t mostStreams = 10'000;

  enum ErrorCode {
    NameTooLong = 10,
    CannotRead = 11,
    ReadNotOpen = 22,
    WriteNotOpen = 32,
    CannotWrite = 41,
    CloseNotOpen = 43,
    SeekNotOpen = 51,
  };

  /// The contents of files, by their paths within the directory.
  using Files = std::map<std::string, std::string>;
  /// The same for their checksums.
  using Digests = std::map<std::string, std::int64_t>;
  static constexpr std::int64_t noFile = -1;

  /// In Digests, it stands before the name of a file that was found beside the model.
  static constexpr char besideModel = '/';

  /// File names are relative to `directory` and must stay inside it. If it `defersFiles`, what
  /// would be saved is only remembered: for when the file is opened again, and for deferredFiles().
  /// Opening one of the `reserved` real paths throws UsageError.
  explicit DataStreams(std::filesystem::path directory, bool defersFiles = false,
                       std::vector<std::filesystem::path> reserved = {});
  ~DataStreams();
  DataStreams(const DataStreams&) = delete;
  DataStreams& operator=(const DataStreams&) = delete;

  /// An input that the directory lacks is then looked for in `folder`.
  void serve(const Program& program, std::filesystem::path folder);

  /// A blank name opens a stream in memory. A stream that is already open stays as it is.
  int open(std::int64_t number, std::string_view name);

  /// Saves a file that is new or has changed. If that fails, it calls `warn` too.
  int close(std::int64_t number);

  /// Nothing past the last line, or if the stream is not open. In reading and in writing, a line
  /// ends at its first control character other than a tab.
  std::optional<std::string> read(std::int64_t number);

  Origin originOfLastRead(std::int64_t number);
  /// Inserts before the current line, or else replaces it.
  int write(std::int64_t number, std::string_view line, bool insert);

  /// Gives the previous current line, or 0 if the stream is not open.
  std::int64_t seek(std::int64_t number, std::int64_t line);

  /// For the end of a run. Saves every file that it can; one that it cannot is an error stop.
  void closeAll();

  /// A note for each open file that has changed, or that was missing.
  std::string describeOpenFiles() const;

  const Files& deferredFiles() const { return deferredFiles_; }
  /// If it defers files: each one as it was when it was first opened.
  const Digests& filesRead() const { return filesRead_; }

  void transfer(Archive& archive);

  /// A failure to save is no Problem, because it cannot be silenced.
  std::function<void(std::optional<Problem>, const std::string& message)> warn = [](auto, auto&) {};
  /// For work in proportion to so many bytes.
  std::function<void(std::int64_t bytes)> countWork = [](std::int64_t) {};

private:
  struct OpenStream;

  struct Slot {
    std::unique_ptr<OpenStream> stream; ///< Null if the number only has an error to report.
    int firstError = 0;

    void transfer(Archive& archive);
  };

  Slot& slot(std::int64_t number);
  int remember(std::int64_t number, ErrorCode error);
  std::optional<ErrorCode> load(OpenStream& stream, const std::string& name);
  void parse(OpenStream& stream, const std::string& contents);
  bool mayBeWritten(std::int64_t number) const;
  void findInput(OpenStream& stream, std::int64_t number);
  bool isModel(const std::filesystem::path& file) const;
  /// Gives a message if it fails.
  std::optional<std::string> save(OpenStream& stream);
  void hold(std::int64_t lines, std::int64_t bytes);

  std::filesystem::path directory_;
  std::filesystem::path modelFolder_;
  const Program* program_ = nullptr;
  std::u32string codePage_;
  bool defersFiles_;
  std::vector<std::filesystem::path> reserved_;
  Files deferredFiles_;
  Digests filesRead_;
  std::map<std::int64_t, Slot> slots_;
  std::int64_t linesHeld_ = 0;
  std::int64_t bytesHeld_ = 0;
};

} // namespace gpssc::runtime
