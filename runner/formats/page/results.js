// The embedded data: the rows of --format json, and the model's text and blocks.

const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const results = embedded("results");
const model = embedded("model");
const isStudy = results.format === "gpssc-study";

const columns = results.schema.fields.map((field) => field.name);
const parameters = isStudy ? columns.slice(columns.indexOf("point") + 1, columns.indexOf("report")) : [];
for (const row of results.data) {
  row.value ??= row.mean;
  row.point ??= 1;
}

function groupBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(row);
  }
  return groups;
}

const sections = groupBy(results.data, (row) => row.section);
const rowsOf = (section) => sections.get(section) ?? [];
const facts = (figure) => rowsOf(isStudy ? "study" : "run").filter((row) => row.figure === figure);
const reports = [...new Set(results.data.map((row) => row.report))].filter((report) => report > 0);

/** The first row of each point of the sweep. */
const points = [...groupBy(results.data.filter((row) => row.report > 0), (row) => row.point).values()]
  .map((rows) => rows[0]);
const describePoint = (row, names = parameters) => names.map((name) => `${name} = ${row[name]}`).join(", ");

/** One report at one point. */
class View {
  #entities = new Map();

  constructor(report, point) {
    this.report = report;
    this.point = point;
  }

  rows(section) {
    return rowsOf(section).filter(
      (row) => row.point === this.point && (row.report === this.report || row.report === 0));
  }

  /** A map from each entity's name to its rows, by figure. */
  entities(section) {
    if (!this.#entities.has(section)) {
      const groups = [...groupBy(this.rows(section), (row) => row.entity)];
      const byFigure = (rows) => Object.fromEntries(rows.map((row) => [row.figure, row]));
      this.#entities.set(section, new Map(groups.map(([name, rows]) => [name, byFigure(rows)])));
    }
    return this.#entities.get(section);
  }

  block(number) {
    return this.entities("block").get(model.blocks[number - 1].label || String(number)) ?? {};
  }
}

const sourceLines = model.sources.map((source) => source.text.replace(/\n$/, "").split("\n"));

/** A block's statement from its verb on, without its comment. */
function statementOf(block) {
  const line = [...sourceLines[block.source][block.line - 1]].slice(block.column - 1).join("");
  return line.replace(/("[^"]*")|;.*/g, "$1").trim().replace(/\s+/g, " ");
}
