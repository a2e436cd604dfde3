#include "runtime/launch/single_run.h"

#include "runtime/checkpoint/archive.h"
#include "runtime/checkpoint/checkpoint_file.h"
#include "runtime/control/session.h"
#include "runtime/diagnosis/messages.h"
#include "runtime/formats/escaping.h"
#include "runtime/formats/run_writer.h"
#include "runtime/launch/console.h"
#include "runtime/launch/output.h"
#include "runtime/launch/timed_host.h"

namespace gpssc::runtime {
namespace {

class SingleRun final : public TimedHost {
public:
  SingleRun(const Program& program, Engine& engine, const Plan& plan, const RunOptions& options,
            const Limits& limits, std::FILE* stream)
      : TimedHost(options), plan_(plan), options_(options), limits_(limits),
        checkpoint_(program, plan.identity()),
        output_(options.outputFile, stream, hasCheckpoints()),
        writer_(options.format, program, [this](std::string_view text) { output_.write(text); }),
        session_(program, engine, plan.setupOf(0), *this) {}

  LaunchResult run() {
    if (!options_.resumeFile.empty())
      resume();
    else
      writer_.begin(plan_.setup);
    if (hasCheckpoints() && stage_ == Stage::NotBegun)
      saveAt(Stage::NotBegun);

    const Ending ending = stage_ != Stage::Finished ? session_.run() : Ending();
    if (ending.cause == Cause::Interrupt || ending.cause == Cause::TimeLimit)
      reportSoFar(ending.cause);
    console_.note(ending.explanation);
    console_.flush();
    if (!hasCheckpoints())
      saveFiles(session_.dataStreams().deferredFiles());
    else if (ending.cause != Cause::Finished)
      noteCheckpoint(ending.cause);
    else if (stage_ != Stage::Finished)
      saveAt(Stage::Finished);

    writer_.end(ending);
    output_.finish(ending.cause == Cause::Finished || writer_.hasResults());
    return {exitStatusFor(ending.cause), session_.supervisor().blockEntries()};
  }

  void report(const Report& report) override {
    write([&] { writer_.report(report); });
  }
  void show(const Value& value) override {
    write([&] { writer_.show(value); });
  }
  void print(std::string_view text) override {
    write([&] { writer_.print(text); });
  }
  void note(std::string_view text) override { console_.note(text); }

private:
  enum class Stage : std::uint8_t { NotBegun, UnderWay, Finished };

  bool hasCheckpoints() const { return !options_.savedTo().empty(); }

  template <class Write>
  void write(Write toOutput) {
    console_.flush();
    toOutput();
    output_.flush();
  }

  std::optional<Cause> look() override {
    console_.showRun(session_.simulation(), session_.supervisor().moves());
    return limits_.reached();
  }

  void save() override { saveAt(Stage::UnderWay); }

  void saveAt(Stage stage) {
    stage_ = stage;
    DataStreams::Files files = session_.dataStreams().deferredFiles();
    Archive archive;
    archive(stage_, writer_);
    archive.pass(output_.text());
    if (stage == Stage::UnderWay)
      archive(session_);
    else
      archive(files);
    checkpoint_.save(options_.savedTo(), std::move(archive).written(), stage == Stage::Finished);
    saveFiles(files);
  }

  void resume() {
    const std::string state = checkpoint_.load(options_.resumeFile);
    Archive archive(state);
    archive(stage_, writer_);
    const std::string earlier = archive.pass(std::string());
    if (stage_ == Stage::UnderWay)
      archive(session_);
    else
      saveFiles(archive.pass(DataStreams::Files()));
    write([&] { output_.write(earlier); });
  }

  void saveFiles(const DataStreams::Files& files) const {
    if (options_.savesFiles)
      saveDataFiles(files, plan_.setup.dataDirectory, plan_.fileTagOf(0));
  }

  void reportSoFar(Cause cause) {
    const Report partial = session_.collectReport(reasonFor(cause));
    report(partial);
    const Simulation& sim = session_.simulation();
    console_.note("note: the run stopped at clock " + describeTime(sim, sim.clock.now()) +
                  " because " + partial.whyPartial + ", so the report is partial\n");
  }

  void noteCheckpoint(Cause cause) {
    if (cause != Cause::Error)
      console_.note("note: to go on, give the same command with --resume " +
                    shellWord(options_.savedTo()) + '\n');
    if (statusOf(cause) == "error" && !session_.dataStreams().deferredFiles().empty())
      console_.note("note: the data files are left as they were at the last checkpoint\n");
    console_.flush();
  }

  const Plan& plan_;
  const RunOptions& options_;
  const Limits& limits_;
  CheckpointFile checkpoint_;
  Stage stage_ = Stage::NotBegun;
  Console console_;
  Output output_;
  RunWriter writer_;
  Session session_;
};

} // namespace

LaunchResult runOnce(const Program& program, Engine& engine, const Plan& plan,
                     const RunOptions& options, const Limits& limits, std::FILE* stream) {
  return SingleRun(program, engine, plan, options, limits, stream).run();
}

} // namespace gpssc::runtime
