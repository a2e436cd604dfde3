// Histograms, plots over time, and the curves of a sweep.

const palette = ["#2b6cb0", "#dd6b20", "#2f855a", "#805ad5", "#c53030", "#00838f", "#975a16", "#4a5568"];
const colourOf = (index) => palette[index % palette.length];
Chart.defaults.font.family = "system-ui, sans-serif";
Chart.defaults.locale = "en";

/** A chart takes its size from the page, so it is drawn once it is there. */
const undrawn = [];
function drawCharts() {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  for (const draw of undrawn.splice(0)) draw();
}

const axis = (text, more = {}) => ({ title: { display: true, text }, grid: { color: "#edf0f4" }, ...more });

function chart(type, data, scales, more = {}) {
  const canvas = html("canvas");
  const legend = { display: data.datasets.length > 1 };
  const options = { animation: false, maintainAspectRatio: false, scales, plugins: { legend }, ...more };
  undrawn.push(() => new Chart(canvas, { type, data, options, plugins: [whiskers] }));
  return html("div", { class: "chart" }, canvas);
}

/** Draws the confidence interval of each datum that has one. */
const whiskers = {
  id: "whiskers",
  afterDatasetsDraw(drawn) {
    const pen = drawn.ctx;
    drawn.data.datasets.forEach((dataset, index) => {
      if (!drawn.isDatasetVisible(index)) return;
      dataset.data.forEach(({ low, high }, i) => {
        if (!(high > low)) return;
        const x = drawn.getDatasetMeta(index).data[i].x;
        const [top, bottom] = [high, low].map((y) => Math.min(drawn.scales.y.getPixelForValue(y), drawn.chartArea.bottom));
        pen.strokeStyle = dataset.borderColor ?? "#1a202c";
        pen.lineWidth = 1.5;
        pen.stroke(new Path2D(`M${x - 4},${top}h8m-4,0V${bottom}m-4,0h8`));
      });
    });
  },
};

const datum = (x, row) => ({ x, y: row.value, low: row.low, high: row.high });
const ticksFor = (rows) => rows[0].figure === "utilisation" ? { format: { style: "percent" } }
  : rows.every((row) => Number.isInteger(row.value)) ? { precision: 0 } : {};
const valueAxis = (text, rows) =>
  axis(text, { beginAtZero: true, ticks: ticksFor(rows), suggestedMax: greatest(rows.map((row) => row.high ?? 0)),
               suggestedMin: -greatest(rows.map((row) => (row.value < 0 ? -row.low || 0 : 0))) });

function histograms(view) {
  const classes = view.rows("table").filter((row) => row.figure === "frequency");
  return [...groupBy(classes, (row) => row.entity)].map(([name, rows]) => {
    const label = (row) => row.detail.replace(/^-inf\.\.inf$/, "all").replace(/^-inf\.\./, "≤ ")
      .replace(/^(.*)\.\.inf$/, "> $1").replace("..", " – ");
    const dataset = { data: rows.map((row) => datum(label(row), row)), backgroundColor: "#5a94cf",
                      maxBarThickness: 90, barPercentage: 0.94, categoryPercentage: 1 };
    const mean = view.entities("table").get(name).mean.value;
    return card([name, mean !== undefined && html("small", {}, `mean ${asFixed(mean)}`)],
      chart("bar", { datasets: [dataset] }, { x: axis("Class", { grid: { display: false } }), y: valueAxis("Frequency", rows) }));
  });
}

/** A run's page has the plots only of the last report before each CLEAR, which hold the others'. */
function plotRows(view) {
  if (isStudy) return view.rows("plot");
  const holder = rowsOf("plot").find((row) => row.report >= view.report)?.report;
  const end = view.entities("clock").get("")?.end_time.value ?? Infinity;
  const rows = rowsOf("plot").filter((row) => row.report === holder && row.time <= end);
  const lasts = [...groupBy(rows, (row) => row.entity).values()].map((own) => own.at(-1));
  return [...rows, ...lasts.filter((row) => row.time < end).map((row) => ({ ...row, time: end }))];
}

function plots(view) {
  return [...groupBy(plotRows(view), (row) => row.entity)].map(([expression, rows], index) => {
    const dataset = { data: rows.map((row) => ({ x: row.time, y: row.value })), stepped: true, pointRadius: 0,
                      borderColor: colourOf(index), borderWidth: 1.2 };
    const x = axis("Model time", { type: "linear", max: rows.at(-1).time, ticks: { includeBounds: false } });
    return card([expression, facts("replications")[0]?.value > 1 && html("small", {}, "first replication")],
      chart("line", { datasets: [dataset] }, { x, y: axis("Value", { beginAtZero: true, ticks: ticksFor(rows) }) },
            { interaction: { mode: "nearest", axis: "x", intersect: false } }));
  });
}

/** `rows` are one figure's, at every point. The first parameter runs along the chart. */
function sweepCurve(rows) {
  const [along, ...others] = parameters;
  const isNumeric = typeof rows[0][along] === "number";
  const datasets = [...groupBy(rows, (row) => describePoint(row, others))].map(([label, own], index) => ({
    label,
    data: own.map((row) => datum(row[along], row)).sort((a, b) => (isNumeric ? a.x - b.x : 0)),
    borderColor: colourOf(index),
    backgroundColor: colourOf(index),
    borderWidth: 2,
    showLine: isNumeric,
  }));
  const isWhole = rows.every((row) => Number.isInteger(row[along]));
  const x = axis(along, { type: isNumeric ? "linear" : "category", offset: true, ticks: isWhole ? { precision: 0 } : {} });
  return chart("line", { datasets }, { x, y: valueAxis(sentenceCase(rows[0].figure), rows) });
}

function sweepTable(rows) {
  const difference = (row) => row.point === 1 ? [0, "–"] :
    figureCell({ figure: row.figure, value: row.difference, high: row.difference_high }, false);
  return sortableTable([parameters.join(", "), "Mean", "Difference from the first"],
    rows.map((row) => [[row.point, parameters.map((name) => row[name]).join(", ")], figureCell(row), difference(row)]));
}

/** A few of the figures that matter most, each of which can be swapped for any other. */
function sweepCurves(view) {
  const rows = ["queue", "user_chain", "table", "facility", "storage", "savevalue", "name", "show", "clock"]
    .flatMap(rowsOf).filter((row) => (row.report === view.report || row.report === 0) && row.figure !== "frequency");
  const titleOf = (row) => `${[sentenceCase(row.section), row.entity].join(" ").trim()}: ${row.figure.replaceAll("_", " ")}`;
  const figures = [...groupBy(rows, titleOf)];
  const varies = (own) => own.some((row) => row.value !== own[0].value);
  const isKey = ([, own]) => varies(own) &&
    /^(queue.average_time|user_chain.average_time|table.mean|savevalue.value|\w+.utilisation)$/.test(`${own[0].section}.${own[0].figure}`);
  // From each section in turn, the figure that the sweep moves most.
  const change = ([, own]) => greatest(own.map((row) => Math.abs(row.difference ?? 0)));
  const ranked = [...groupBy(figures.filter(isKey), ([, own]) => own[0].section).values()]
    .flatMap((section) => section.sort((a, b) => change(b) - change(a)).map((figure, rank) => ({ figure, rank })))
    .sort((a, b) => a.rank - b.rank);
  const chosen = ranked.length > 0 ? ranked.slice(0, 6).map(({ figure }) => figure) : [figures.find(([, own]) => varies(own)) ?? figures[0]];
  return chosen.map((figure) => {
    const body = html("div");
    const show = (own) => body.replaceChildren(sweepCurve(own), sweepTable(own));
    show(figure[1]);
    return card(choice("", figures, figures.indexOf(figure), (own) => (show(own), drawCharts())), body);
  });
}
