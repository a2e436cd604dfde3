#include "runner/study/plan.h"

#include "runner/formats/escaping.h"
#include "session/commands/tunables.h"
#include "session/report/numbers.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gpssc::runtime {
namespace {

/// FIRST..LAST, or FIRST..LAST:STEP.
void appendRange(std::vector<std::string>& values, const std::string& text) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = text.find(':');
  const std::optional<double> first = readNumber(text.substr(0, dots));
  const std::optional<double> last = readNumber(text.substr(dots + 2, colon - dots - 2));
  std::optional<double> step = colon != text.npos ? readNumber(text.substr(colon + 1)) : 1;
  if (first && last && step && *last < *first)
    step = std::abs(*step);
  if (!first || !last || !step || *step <= 0)
    throw UsageError("--sweep: '" + text + "' is not a range, such as 2..10 or 0.5..2:0.25");
  // Decimal steps are inexact, and must neither miss the last value nor show in any.
  const double steps = std::floor(std::abs(*last - *first) / *step + 1e-9);
  if (steps == 0 && *first != *last)
    throw UsageError("--sweep: the range " + text + " needs a smaller step, after a colon");
  for (int i = 0; i <= std::min<double>(steps, Plan::mostPoints); ++i) {
    const double value = *first + std::copysign(i * *step, *last - *first);
    values.push_back(fmt::format("{:.14g}", std::abs(value) < *step * 1e-9 ? 0 : value));
  }
}

std::vector<std::string> listValues(std::string_view text) {
  std::vector<std::string> items(1);
  bool isInString = false;
  for (const char byte : text) {
    isInString ^= byte == '"';
    if (byte == ',' && !isInString)
      items.emplace_back();
    else if (byte != ' ' || isInString)
      items.back() += byte;
  }
  std::vector<std::string> values;
  for (const std::string& item : items) {
    if (item.starts_with('"') || (item.find("..") == item.npos && item.find(':') == item.npos))
      values.push_back(item);
    else
      appendRange(values, item);
  }
  return values;
}

} // namespace

Plan::Plan(const Program& program, const RunOptions& options)
    : setup(options.setup), program_(program), options_(options),
      isReplicated_(options.replications || !options.precisions.empty()) {
  isStudy = isReplicated_ || !options.sweeps.empty() || setup.batches != 0;
  if (setup.batches != 0 && isReplicated_)
    throw UsageError(
        "--batches divides one run, so it cannot go with --replications or --precision");
  if (options.onlyReplication && isStudy)
    throw UsageError(
        "--only-replication makes a single run, so leave out the options of the study");
  tunedValues(program, setup.definitions);
  if (setup.start && program.startCount > 1)
    throw UsageError("--start needs a model with at most one START, and this one has " +
                     std::to_string(program.startCount));

  for (const std::string& text : options.precisions)
    precisions.emplace_back(program, text);
  replications = options.replications.value_or(precisions.empty() ? 1 : defaultCap);
  for (const std::string& text : options.sweeps)
    addSweep(text);
  chooseGenerator();
  for (const std::string& file :
       {options.outputFile, options.valuesFile, options.checkpointFile, options.resumeFile})
    if (!file.empty())
      setup.reservedFiles.push_back(realPath(file));
  setup.samplesPlots = options.format != Format::Text;
  setup.listsMatrices = options.format == Format::Csv || options.format == Format::Json;
  setup.countsJumps = options.format == Format::Html;
  setup.defersFiles =
      !fileTagOf(0).empty() || isStudy || !options.savedTo().empty() || !options.savesFiles;
}

void Plan::chooseGenerator() {
  const bool needsModern = isReplicated_ || options_.onlyReplication || options_.seed;
  if (needsModern && options_.generator == Generator::World)
    throw UsageError("--rng world cannot take a seed or give independent replications, because all "
                     "its streams lie on one short cycle; seed it with RMULT, or leave --rng out");
  // GPSS World's streams can be correlated with each other, which an interval would not show.
  const bool givesIntervals = needsModern || setup.batches != 0;
  setup.random = {
      options_.generator.value_or(givesIntervals ? Generator::Modern : Generator::GuardedWorld),
      options_.seed.value_or(1), static_cast<std::uint64_t>(options_.onlyReplication.value_or(1))};
}

void Plan::addSweep(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == text.npos)
    throw UsageError("--sweep needs NAME=a,b,c or NAME=FIRST..LAST, not '" + text + "'");
  const std::string name = toUpper(text.substr(0, equals));
  const std::size_t tunable = findTunable(program_, "--sweep", name);
  if (tunedValues(program_, setupOf(0).definitions)[tunable].isSpecified())
    throw UsageError("--sweep " + name + ": -D or another --sweep already gives it a value");

  const std::vector<std::string> values = listValues(std::string_view(text).substr(equals + 1));
  if (std::ssize(values) * std::ssize(points) > mostPoints)
    throw UsageError(
        fmt::format("the sweep has more than {} points, which is the limit", mostPoints));
  for (const std::string& value : values)
    if (parseTunedValue(program_, "--sweep", tunable, value).isString() !=
        values[0].starts_with('"'))
      throw UsageError("--sweep " + name + ": the values must be all numbers or all strings");

  parameters.push_back(name);
  for (const std::vector<std::string>& earlier : std::exchange(points, {}))
    for (const std::string& value : values)
      points.emplace_back(earlier).push_back(value);
}

RunSetup Plan::setupOf(std::int64_t job) const {
  RunSetup own = setup;
  for (std::size_t i = 0; i < parameters.size(); ++i)
    own.definitions.push_back(parameters[i] + '=' + points[pointOf(job)][i]);
  if (isReplicated_)
    own.random.replication = static_cast<std::uint64_t>(replicationOf(job));
  own.samplesPlots &= replicationOf(job) == 1;
  return own;
}

std::string Plan::fileTagOf(std::int64_t job) const {
  std::string tag = parameters.empty() ? "" : fmt::format(".p{}", pointOf(job) + 1);
  if (isReplicated_ || options_.onlyReplication)
    tag += fmt::format(".r{}", options_.onlyReplication.value_or(replicationOf(job)));
  return tag;
}

std::string Plan::optionsToRepeat(std::int64_t job) const {
  const RunSetup own = setupOf(job);
  std::vector<std::string> words;
  if (own.start)
    words.push_back(fmt::format("--start {}", *own.start));
  for (const std::string& definition : own.definitions)
    words.push_back("-D " + shellWord(definition));
  if (own.warmup)
    words.push_back(fmt::format("--warmup {}", *own.warmup));
  if (own.batches != 0)
    words.push_back(fmt::format("--batches {}", own.batches));
  if (own.stallLimit != RunSetup::defaultStallLimit)
    words.push_back(fmt::format("--stall-limit {}", own.stallLimit));
  if (own.random.generator == Generator::World)
    words.emplace_back("--rng world");
  if (own.random.generator == Generator::Modern)
    words.push_back(fmt::format("--seed {}", own.random.seed));
  if (isReplicated_)
    words.push_back(fmt::format("--only-replication {}", own.random.replication));
  return fmt::format("{}", fmt::join(words, " "));
}

std::vector<std::string> Plan::identity() const {
  std::vector<std::string> words;
  const auto add = [&](const char* option, const auto& value) {
    words.push_back(fmt::format("{} {}", option, value));
  };
  const std::vector<Value> values = tunedValues(program_, setup.definitions);
  for (std::size_t i = 0; i < values.size(); ++i)
    if (const Value& value = values[i]; value.isSpecified())
      add("-D", qualifiedName(program_.tunables[i]) + '=' +
                    (value.isString() ? shown(value, 0) : fmt::format("{}", value.number())));
  std::ranges::sort(words);
  if (setup.start)
    add("--start", *setup.start);
  if (setup.random.generator == Generator::World)
    add("--rng", "world");
  if (setup.random.generator == Generator::Modern)
    add("--seed", setup.random.seed);
  if (options_.onlyReplication)
    add("--only-replication", *options_.onlyReplication);
  if (setup.warmup)
    add("--warmup", *setup.warmup);
  if (setup.batches != 0)
    add("--batches", setup.batches);
  // A cap may be raised.
  if (isReplicated_ && precisions.empty())
    add("--replications", replications);
  for (const std::string& text : options_.precisions)
    add("--precision", toUpper(text));
  for (std::size_t i = 0; i < parameters.size(); ++i)
    add("--sweep", parameters[i] + options_.sweeps[i].substr(options_.sweeps[i].find('=')));
  if (!options_.valuesFile.empty())
    words.emplace_back("--values");
  for (const auto& [name, format] : formatNames())
    if (format == options_.format && format != Format::Text)
      add("--format", name);
  return words;
}

} // namespace gpssc::runtime
