// The model's text, with each block's counts beside it.

function listings(view) {
  const blockAt = new Map(model.blocks.map((block, index) => [`${block.source}:${block.line}`, index + 1]));
  const busiest = greatest(view.rows("block").map((row) => row.value ?? 0));

  function line(source, text, index) {
    const number = blockAt.get(`${source}:${index + 1}`);
    const { entries, current } = number ? view.block(number) : {};
    const heat = entries?.value > 0 ? `background:rgb(43 108 176 / ${(0.28 * entries.value) / busiest})` : undefined;
    const [, code, comment] = text.match(/^((?!\s*\*)(?:"[^"]*"|[^;])*)?(.*)$/s);
    return html("tr", {},
      html("td", { class: "muted" }, index + 1),
      html("td", { style: heat }, entries && html("a", { href: `#block-${number}` }, asCount(entries.value ?? 0))),
      html("td", {}, current?.value > 0 && asCount(current.value)),
      html("td", { class: "code" }, code, comment && html("span", { class: "muted" }, comment)));
  }

  const heading = () => html("tr", {}, ["Line", "Entries", "Current", ""].map((text) => html("th", {}, text)));
  return model.sources.map((source, i) => card(source.name === "-c" ? "Added with -c" : source.name,
    html("div", { class: "scrolls" },
      html("table", { class: "listing" }, heading(), sourceLines[i].map((text, index) => line(i, text, index))))));
}
