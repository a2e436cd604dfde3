// The page as a whole.

function describeRun() {
  const fact = (figure, describe) => facts(figure).map((row) => describe(row.text ?? asNumber(row.value)));
  const runs = facts("batches").length > 0 ? fact("batches", (n) => `${n} batches of one run`)
    : isStudy ? fact("replications", (n) => `${n} replication${n === "1" ? "" : "s"}`) : ["One run"];
  return [
    runs,
    parameters.length > 0 ? `${points.length} points` : [],
    facts("seed").length > 0 ? fact("seed", (seed) => `seed ${seed}`) : "GPSS World's random numbers",
    fact("warmup", (time) => `warm-up ${time}`),
    fact("definition", (text) => text),
    results.data.some((row) => row.high !== undefined) ? "± is a 95% confidence interval" : [],
  ].flat().join(" · ");
}

function notices() {
  const ending = results.data.at(-1);
  const failures = rowsOf("failure");
  return [
    ending.status === "partial" && html("p", { class: "notice bad" }, `Partial results: ${ending.text}.`),
    ending.status === "error" && ending.text && html("p", { class: "notice bad" }, `The run stopped: ${ending.text}.`),
    facts("explanation").map((row) => card("", html("pre", {}, row.text))),
    ending.status === "complete" && reports.length === 0 &&
      html("p", { class: "notice" }, "The model printed no report. Take NP off its START, or add a REPORT."),
    facts("remark").slice(0, isStudy ? Infinity : 1).map((row) => html("p", { class: /FAILED|NOT|correlated|growing/.test(row.text) ? "notice bad" : "notice" }, row.text)),
    failures.length > 0 && card("Runs that failed",
      sortableTable(["Options that repeat it", "Error"], failures.map((row) => [[row.detail, row.detail], [row.text, row.text]]))),
  ];
}

function highlights(view) {
  const nameOf = (row) => row && `${row.section.replace("_", " ")} ${row.entity}`;
  const leader = (figure, ...kinds) => kinds.flatMap((kind) => view.rows(kind))
    .filter((row) => row.figure === figure && row.value > 0).sort((a, b) => b.value - a.value)[0];
  const tile = (title, row, format, subject = nameOf(row), kind = "") => row?.value !== undefined &&
    html("div", { class: "card tile" }, html("span", {}, title),
      html("strong", { class: kind }, format(row.value), row.high > row.value && html("small", {}, `± ${format(row.high - row.value)}`)),
      html("span", {}, subject));
  const clock = view.entities("clock").get("");
  const busiest = leader("utilisation", "facility", "storage");
  return html("div", { class: "tiles" },
    tile("Model time", clock?.end_time, asFixed, clock?.start_time.value > 0 ? `measured from ${asNumber(clock.start_time.value)}` : ""),
    tile("Busiest resource", busiest, asPercent, nameOf(busiest), busiest && loadOf(busiest.value)),
    tile("Longest mean wait", leader("average_time", "queue", "user_chain"), asFixed),
    tile("Longest mean line", leader("average_content", "queue", "user_chain"), asFixed));
}

function render(report, point) {
  const view = new View(report, point);
  const grid = (cards) => cards.length > 0 && html("div", { class: "grid" }, cards);
  const hasSweep = points.length > 1;
  const parts = [
    ["Sweep", hasSweep && grid(sweepCurves(view))],
    ["Entities", Object.keys(entitySections).map((section) => entityTable(view, section)).filter(Boolean)],
    ["Over time", plots(view)],
    ["Histograms", grid(histograms(view))],
    ["Analyses", rowsOf("analysis").map((row) => card("", html("pre", {}, row.text)))],
    ["Model", report && model.blocks.length > 0 ? blockDiagram(view) : listings(view)],
  ].filter(([, body]) => body && body.length !== 0);

  const indexOfPoint = points.findIndex((row) => row.point === point);
  const main = html("main", {}, notices(),
    hasSweep && html("h2", {}, "At a glance", html("small", {}, describePoint(points[indexOfPoint]))), highlights(view),
    parts.map(([title, body], i) => html("section", { id: `part-${i}` },
      html("h2", {}, title, hasSweep && title !== "Sweep" && html("small", {}, describePoint(points[indexOfPoint]))), body)));
  document.body.replaceChildren(
    html("header", {}, html("h1", {}, results.model), html("p", {}, describeRun())),
    html("nav", {},
      parts.map(([title], i) => html("a", { href: `#part-${i}` }, title)),
      reports.length > 1 && choice("Report", reports.map((each) => [each, each]), reports.indexOf(report), (each) => render(each, point)),
      hasSweep && choice("Point", points.map((row) => [describePoint(row), row.point]), indexOfPoint, (each) => render(report, each))),
    main,
    html("footer", {}, "Made by gpssc. Charts by Chart.js, under the MIT licence."));
  drawCharts();
}

document.title = `${results.model} – gpssc`;
render(reports.at(-1), 1);
