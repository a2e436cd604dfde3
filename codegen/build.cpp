#include "codegen/build.h"

#include "codegen/emit.h"

#include <map>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace gpssc::codegen {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t mostCachedBytes = std::uintmax_t{256} << 20;

std::optional<fs::path> openCache() {
  const char* cacheHome = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  fs::path parent = cacheHome != nullptr ? cacheHome : "";
  if (!parent.is_absolute() && home != nullptr)
    parent = fs::path(home) / ".cache";
  if (!parent.is_absolute())
    return std::nullopt;

  const fs::path cache = parent / "gpssc";
  std::error_code ignored;
  fs::create_directories(parent, ignored);
  mkdir(cache.c_str(), S_IRWXU);
  struct stat status = {};
  const bool isPrivate = stat(cache.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                         status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return isPrivate && access(cache.c_str(), W_OK) == 0 ? std::optional(cache) : std::nullopt;
}

/// Another process may be doing the same, so any step may find its file gone.
void trim(const fs::path& cache) {
  const auto abandoned = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newestFirst;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, error)) {
    const fs::file_time_type used = entry.last_write_time(error);
    if (error)
      continue;
    if (entry.is_regular_file(error))
      newestFirst.emplace(used, entry);
    else if (used < abandoned && entry.path().filename().string().starts_with("gpssc-"))
      fs::remove_all(entry, error);
  }
  std::uintmax_t bytes = 0;
  for (const auto& [used, entry] : newestFirst) {
    const std::uintmax_t size = entry.file_size(error);
    bytes += error ? 0 : size;
    if (bytes > mostCachedBytes)
      fs::remove(entry, error);
  }
}

std::optional<Executable> lookUp(const fs::path& entry) {
  // Its time of modification is its time of last use.
  if (utimensat(AT_FDCWD, entry.c_str(), nullptr, 0) != 0)
    return std::nullopt;
  try {
    return Executable(entry);
  } catch (const std::system_error&) {
    return std::nullopt; // It has just been evicted.
  }
}

} // namespace

Executable build(const frontend::Model& model, Caching caching) {
  const std::string source = emit(model);
  const Toolchain toolchain(model.translatesAtRunTime);
  const std::optional<fs::path> cache = caching == Caching::Use ? openCache() : std::nullopt;
  if (!cache) {
    const ScratchDirectory scratch(fs::temp_directory_path());
    return Executable(toolchain.compile(source, scratch.path()));
  }

  const fs::path entry = *cache / toolchain.digest(source);
  if (std::optional<Executable> cached = lookUp(entry))
    return std::move(*cached);
  const ScratchDirectory scratch(*cache);
  const fs::path built = toolchain.compile(source, scratch.path());
  Executable executable(built);
  executable.flushToDisk();
  fs::rename(built, entry);
  trim(*cache);
  return executable;
}

ScratchDirectory::ScratchDirectory(const fs::path& parent) {
  std::string pattern = fs::absolute(parent) / "gpssc-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a directory in " + parent.string());
  path_ = pattern;
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

} // namespace gpssc::codegen
