// The tables of entities, which sort by any column.

const entitySections = {
  facility: "Facilities",
  storage: "Storages",
  queue: "Queues",
  user_chain: "User chains",
  table: "Tables",
  savevalue: "Savevalues",
  name: "Names",
  logic_switch: "Logic switches",
  transaction_group: "Transaction groups",
  numeric_group: "Numeric groups",
  matrix: "Matrices",
  show: "SHOW values",
};
const leadingFigures = ["utilisation", "average_content", "average_time"];
const rareFigures = ["retry", "pending", "interrupted"];
const mostRows = 2000;

/** Each row is a list of cells: what to sort by, and what to show. */
function sortableTable(headings, rows) {
  const body = html("tbody");
  const lines = rows.map((cells) => ({ cells, element: html("tr", {}, cells.map(([, shown]) => html("td", {}, shown))) }));
  const compare = (a, b) =>
    typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(b, "en", { numeric: true });
  const show = () => body.replaceChildren(...lines.slice(0, mostRows).map((line) => line.element));
  const heads = headings.map((heading, column) => {
    const sort = () => {
      const previous = heads[column].getAttribute("aria-sort");
      const descends = previous ? previous === "ascending" : column > 0;
      for (const head of heads) head.removeAttribute("aria-sort");
      heads[column].setAttribute("aria-sort", descends ? "descending" : "ascending");
      lines.sort((a, b) => compare(a.cells[column][0], b.cells[column][0]) * (descends ? -1 : 1));
      show();
    };
    return html("th", {}, html("button", { click: sort }, heading));
  });
  show();
  const caption = rows.length > mostRows && html("caption", {}, `The first ${mostRows} of ${rows.length} rows`);
  return html("div", { class: "scrolls" }, html("table", {}, caption, html("thead", {}, html("tr", {}, heads)), body));
}

function utilisationBar(share) {
  const bar = html("span", { class: loadOf(share), style: `width:${Math.min(100, 100 * share)}%` });
  return html("span", { class: "bar" }, bar);
}

function figureCell(row, hasBar = true) {
  if (row?.text !== undefined && !isStudy) return [row.text, row.text];
  if (row?.value === undefined) return [-Infinity, "–"];
  const isShare = row.figure === "utilisation";
  const format = isShare ? asPercent : /average|mean|deviation/.test(row.figure) || row.high > row.value ? asFixed : asNumber;
  const notes = [row.text === "correlated" && "correlated batches", row.text === "growing" && "growing", row.absent > 0 && `absent from ${row.absent}`];
  return [row.value, [
    isShare && hasBar && utilisationBar(row.value),
    html("span", { class: isShare ? "share" : undefined }, format(row.value)),
    row.high > row.value && html("small", {}, `± ${format(row.high - row.value)}`),
    notes.map((note) => note && html("small", { class: "doubt" }, note)),
  ]];
}

function entityTable(view, section) {
  const rows = view.rows(section).filter((row) => row.figure !== "frequency");
  if (rows.length === 0) return null;

  const rank = (figure) => (leadingFigures.includes(figure) ? leadingFigures.indexOf(figure) : 9);
  const figures = [...groupBy(rows, (row) => row.figure)]
    .filter(([figure, all]) => !rareFigures.includes(figure) || all.some((row) => row.value > 0))
    .map(([figure]) => figure)
    .sort((a, b) => rank(a) - rank(b));
  const lines = [...groupBy(rows.filter((row) => figures.includes(row.figure)), (row) => row.entity + row.detail)]
    .map(([name, own]) => [[name, name], ...figures.map((figure) => figureCell(own.find((row) => row.figure === figure)))]);
  return card(entitySections[section], sortableTable(["Name", ...figures.map(sentenceCase)], lines));
}
