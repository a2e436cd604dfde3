#include "runtime/formats/run_writer.h"

#include "runtime/checkpoint/archive.h"
#include "runtime/formats/text_report.h"
#include "runtime/report/numbers.h"

namespace gpssc::runtime {

RunWriter::RunWriter(Format format, const Program& program, const Sink& sink)
    : format_(format), sink_(sink), table_(format,
                                           {{"status", Column::Text},
                                            {"report", Column::Number},
                                            {"section", Column::Text},
                                            {"entity", Column::Text},
                                            {"detail", Column::Text},
                                            {"figure", Column::Text},
                                            {"time", Column::Number},
                                            {"value", Column::Number},
                                            {"text", Column::Text}},
                                           program, sink) {}

void RunWriter::write(const Figure& figure, std::string_view status, double time) {
  const FigureKey& key = figure.key;
  table_.row({status, static_cast<double>(key.report), key.section, key.entity, key.detail,
              key.name, time, figure.value, figure.text ? Cell(*figure.text) : Cell()});
}

void RunWriter::begin(const RunSetup& setup) {
  if (format_ == Format::Text)
    return;
  table_.begin("run");
  const auto describe = [&](const char* name, double value, std::optional<std::string> text = {}) {
    write({{.section = "run", .name = name}, value, std::move(text)});
  };
  describe("rng", missing, std::string(nameOf(setup.random.generator)));
  if (setup.random.generator == Generator::Modern) {
    describe("seed", missing, std::to_string(setup.random.seed));
    describe("replication", static_cast<double>(setup.random.replication));
  }
  if (setup.warmup)
    describe("warmup", *setup.warmup);
  for (const std::string& definition : setup.definitions)
    describe("definition", missing, definition);
}

void RunWriter::report(const Report& report) {
  ++reports_;
  if (format_ == Format::Text) {
    writeTextReport(report, sink_);
    return;
  }
  const std::string_view status = report.whyPartial.empty() ? "complete" : "partial";
  const auto writeFigure = [&](const Figure& figure) {
    // Only other programs have a use for the numbers that names were given.
    if (format_ != Format::Html || figure.isMeasure)
      write(figure, status);
  };
  forEachFigure(report, reports_, writeFigure);
  if (format_ != Format::Html)
    forEachEventFigure(report, reports_, writeFigure);
  for (const Series& series : report.series) {
    const FigureKey key{reports_, "plot", series.expression, "", "value"};
    for (const auto& [time, value] : series.points)
      write({key, value}, status, time);
  }
}

void RunWriter::show(const Value& value) {
  ++values_;
  if (format_ == Format::Text)
    sink_(shownAlone(value) + '\n');
  else
    write(figureOf({0, "show", std::to_string(values_), "", "value"}, value));
}

void RunWriter::print(std::string_view text) {
  ++tables_;
  if (format_ == Format::Text)
    sink_(text);
  else
    write({{0, "analysis", std::to_string(tables_), "", "table"}, missing, std::string(text)});
}

void RunWriter::end(const Ending& ending) {
  if (format_ != Format::Text)
    table_.lastRow({statusOf(ending.cause),
                    0.0,
                    "run",
                    "",
                    "",
                    "ending",
                    {},
                    {},
                    ending.message.empty() ? reasonFor(ending.cause) : ending.message});
}

void RunWriter::transfer(Archive& archive) {
  archive(reports_, values_, tables_);
}

std::string_view statusOf(Cause cause) {
  return cause == Cause::Finished                          ? "complete"
         : cause == Cause::Error || cause == Cause::Memory ? "error"
                                                           : "partial";
}

std::string_view reasonFor(Cause cause) {
  switch (cause) {
  case Cause::Interrupt:
    return "it was interrupted";
  case Cause::TimeLimit:
    return "it reached its time limit";
  case Cause::Memory:
    return "it reached its memory limit";
  default:
    return "";
  }
}

std::string_view nameOf(Generator generator) {
  return generator == Generator::Modern  ? "modern"
         : generator == Generator::World ? "world"
                                         : "auto";
}

} // namespace gpssc::runtime
