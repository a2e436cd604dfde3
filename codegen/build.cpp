#include "codegen/build.h"

#include "support/scratch_directory.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <random>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace gpssc::codegen {
namespace {

namespace fs = std::filesystem;

/// llvm::pruneCache() removes only files whose names start so.
constexpr std::string_view entryPrefix = "llvmcache-";

std::optional<fs::path> openCache() {
  llvm::SmallString<128> parent;
  if (!llvm::sys::path::cache_directory(parent) || !llvm::sys::path::is_absolute(parent))
    return std::nullopt;
  const fs::path cache = fs::path(parent.c_str()) / "gpssc";
  struct stat status = {};
  const bool isPrivate =
      !llvm::sys::fs::create_directories(cache.string(), true, llvm::sys::fs::owner_all) &&
      stat(cache.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
      (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return isPrivate && access(cache.c_str(), W_OK) == 0 ? std::optional(cache) : std::nullopt;
}

void prune(const fs::path& cache) {
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeBytes = std::uint64_t{256} << 20;
  llvm::pruneCache(cache.string(), policy);
}

std::optional<Executable> lookUp(const fs::path& entry) {
  // Pruning goes by the time of last use, which a file system need not keep.
  if (utimensat(AT_FDCWD, entry.c_str(), nullptr, 0) != 0)
    return std::nullopt;
  try {
    return Executable(entry);
  } catch (const std::system_error&) {
    return std::nullopt; // It has just been evicted.
  }
}

} // namespace

Executable build(const frontend::Model& model, Target target, Caching caching) {
  const std::string source = emit(model, target);
  const Toolchain toolchain(model.translatesAtRunTime, target);
  const std::optional<fs::path> cache = caching == Caching::Use ? openCache() : std::nullopt;
  const fs::path entry =
      cache ? *cache / (std::string(entryPrefix) + toolchain.digest(source)) : "";
  if (std::optional<Executable> cached = cache ? lookUp(entry) : std::nullopt)
    return std::move(*cached);

  // Not in the cache, where other runs could prune the files of a slow build.
  const ScratchDirectory scratch;
  const fs::path built = scratch / "model";
  toolchain.compile(source, built);
  if (!cache)
    return Executable(built);

  const std::string copy = entry.string() + '-' + std::to_string(std::random_device()());
  fs::copy_file(built, copy);
  Executable executable(copy);
  executable.flushToDisk();
  std::error_code pruned;
  fs::rename(copy, entry, pruned);
  prune(*cache);
  return executable;
}

} // namespace gpssc::codegen
