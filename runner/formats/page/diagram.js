// The block diagram. Blocks stand in the order of the text, in strips that start at each GENERATE.
// A jump within a strip is a line on its left; one to another strip is a link on its right.

// A small model's diagram is narrow, to leave room for its text beside it.
const isSmall = model.blocks.length <= 26;
const layout = { boxWidth: isSmall ? 200 : 270, boxHeight: 26, pitch: 48, lane: 11, notesWidth: isSmall ? 170 : 225, longestStrip: 26 };
const charactersIn = (width) => Math.floor(width / 7.2);

function findStrips(flows) {
  const isFedStraight = new Set(flows.filter((flow) => flow.to === flow.from + 1).map((flow) => flow.to));
  const strips = [];
  model.blocks.forEach((block, index) => {
    const length = strips.length > 0 ? index + 1 - strips.at(-1).first : Infinity;
    const isBreak = !isFedStraight.has(index + 1) && length > layout.longestStrip / 2;
    if (block.verb === "GENERATE" || isBreak || length >= layout.longestStrip) strips.push({ first: index + 1 });
    strips.at(-1).last = index + 1;
  });
  return strips;
}

/** Short jumps take the inner lanes. Those to one block may share a lane. */
function assignLanes(jumps) {
  const lanes = [];
  const span = (jump) => [Math.min(jump.from, jump.to), Math.max(jump.from, jump.to)];
  const clash = (a, b) => a.to !== b.to && span(a)[0] <= span(b)[1] && span(b)[0] <= span(a)[1];
  for (const jump of jumps.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from))) {
    jump.lane = lanes.findIndex((lane) => !lane.some((other) => clash(jump, other)));
    if (jump.lane < 0) jump.lane = lanes.push([]) - 1;
    lanes[jump.lane].push(jump);
  }
  return lanes.length;
}

const nameOfBlock = (number) => model.blocks[number - 1].label || `block ${number}`;

/** What is known of the entity that a block names: its class, and a few words. */
function entityNote(view, block) {
  const section = { QUEUE: "queue", LINK: "user_chain", SEIZE: "facility", PREEMPT: "facility", ENTER: "storage" }[block.verb];
  const entity = section && view.entities(section).get(statementOf(block).split(/[ ,]/)[1]?.toUpperCase());
  if (entity?.utilisation)
    return [loadOf(entity.utilisation.value), `${asPercent(entity.utilisation.value)} busy`];
  if (entity?.average_time?.value > 0)
    return ["wait", `mean wait ${asBrief(entity.average_time.value)}`];
  return null;
}

function drawBlock(view, number, left, top, leaving) {
  const block = model.blocks[number - 1];
  const figures = view.block(number);
  const note = entityNote(view, block);
  const present = figures.current?.value ?? 0;
  const holdsBack = ["QUEUE", "LINK", "ASSEMBLE", "GATHER", "MATCH"].includes(block.verb) ||
    (block.verb !== "ADVANCE" && present > 1);
  const notes = [
    note && svg("tspan", { class: note[0] }, note[1]),
    present > 0 && svg("tspan", { class: holdsBack ? "wait" : "" },
                       `${asCount(present)} ${holdsBack ? "waiting" : "here"} at the end`),
    ...leaving.slice(0, 2).map((flow) => svg("a", { href: `#block-${flow.to}` },
      svg("tspan", {}, `→ ${shortenedWithin(nameOfBlock(flow.to), charactersIn(layout.notesWidth - 75))}: ${asCount(flow.count)}`))),
    leaving.length > 2 && svg("tspan", {}, `→ ${leaving.length - 2} more`),
  ].filter(Boolean).slice(0, 4);
  notes.forEach((line, i) => fill(line.querySelector("tspan") ?? line,
    { x: left + layout.boxWidth + 8, y: top + 17 + 12 * (i - (notes.length - 1) / 2) }, []));

  const isEnd = block.verb === "GENERATE" || block.verb === "TERMINATE";
  const kind = figures.entries?.value === 0 ? "unused" : note ? note[0] : isEnd ? "end" : "";
  const details = leaving.map((flow) => `\nto ${nameOfBlock(flow.to)}: ${asCount(flow.count)}`).join("");
  return svg("g", { id: `block-${number}`, class: "block" },
    svg("title", {}, `Block ${number}: ${block.label} ${statementOf(block)}\n${asCount(figures.entries?.value ?? 0)} entries${details}`),
    svg("rect", { x: left, y: top, width: layout.boxWidth, height: layout.boxHeight, rx: isEnd ? 13 : 4, class: kind }),
    block.label && svg("text", { x: left + 2, y: top - 4, class: "label" }, shortenedWithin(block.label, charactersIn(layout.boxWidth / 2 - 10))),
    svg("text", { x: left + 10, y: top + 17, class: "statement" }, shortened(statementOf(block), charactersIn(layout.boxWidth - 12))),
    svg("text", { class: "notes" }, notes));
}

function drawStrip(view, { first, last }, flows, heaviest) {
  const isInside = (number) => number >= first && number <= last;
  const own = flows.filter((flow) => isInside(flow.from));
  const jumps = own.filter((flow) => isInside(flow.to) && flow.to !== flow.from + 1);
  const left = 12 + (jumps.length > 0 ? 44 + layout.lane * assignLanes(jumps) : 0);
  const topOf = (number) => 20 + (number - first) * layout.pitch;
  const edge = (flow, path, x, y, anchor) => svg("g", { class: "flow" },
    svg("title", {}, `${nameOfBlock(flow.from)} to ${nameOfBlock(flow.to)}: ${asCount(flow.count)}`),
    svg("path", { d: path, "stroke-width": 1 + 3 * Math.sqrt(flow.count / heaviest), "marker-end": "url(#arrow)" }),
    svg("text", { x, y, "text-anchor": anchor }, asCount(flow.count)));

  const middle = left + layout.boxWidth / 2;
  const straight = own.filter((flow) => flow.to === flow.from + 1 && isInside(flow.to)).map((flow) =>
    edge(flow, `M${middle},${topOf(flow.from) + layout.boxHeight}V${topOf(flow.to) - 7}`, middle + 9, topOf(flow.to) - 7, "start"));
  // Where several jumps leave one block, each has its count at its other end.
  const curved = [...groupBy(jumps, (jump) => jump.from).values()].flatMap((fromOne) => fromOne.map((jump) => {
    const x = left - 44 - layout.lane * jump.lane;
    const [start, end] = [topOf(jump.from) + 19, topOf(jump.to) + 6];
    return edge(jump, `M${left},${start}H${x}V${end}H${left - 7}`, left - 4, fromOne.length > 1 ? end - 7 : start + 13, "end");
  }));
  const blocks = [];
  for (let number = first; number <= last; ++number)
    blocks.push(drawBlock(view, number, left, topOf(number), own.filter((flow) => flow.from === number && !isInside(flow.to))));
  const width = left + layout.boxWidth + layout.notesWidth;
  const height = topOf(last) + layout.boxHeight + 22;
  return card("", svg("svg", { viewBox: `0 0 ${width} ${height}`, width }, straight, curved, blocks));
}

function blockDiagram(view) {
  const flows = view.rows("flow").filter((row) => row.value > 0)
    .map((row) => ({ from: Number(row.entity), to: Number(row.detail), count: row.value }));
  const heaviest = greatest(flows.map((flow) => flow.count));
  const arrow = svg("svg", { width: 0, height: 0, class: "definitions" },
    svg("marker", { id: "arrow", markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 10, refX: 1, refY: 5, orient: "auto" },
      svg("path", { d: "M0,0L8,5L0,10z" })));
  const strips = findStrips(flows).map((strip) => drawStrip(view, strip, flows, heaviest));
  return [
    html("p", { class: "hint" }, "A number on an arrow counts the transactions that took it. Violet marks where they wait; ",
         "amber and red mark resources that are at least 75% and 90% busy."),
    arrow,
    html("div", { class: isSmall ? "beside" : "" }, html("div", { class: "strips" }, strips), html("div", {}, listings(view))),
  ];
}
