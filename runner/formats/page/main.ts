import { drawReport } from "./report";
import { Results } from "./results";

const embedded = (id: string) => JSON.parse(document.getElementById(id)?.textContent ?? "");
const results = new Results(embedded("results"), embedded("model"));
document.title = `${results.title} – gpssc`;
drawReport(document.body, results);
