// Writes the synthetic sample: few rows, many useless columns, and one weak signal.
import { writeFileSync } from "node:fs";
import { seeded } from "./random.js";

const random = seeded(1);
const noise = Array.from({ length: 30 }, (_, at) => `Noise${at + 1}`);
const lines = [["Id", "Signal", ...noise, "Label"]];
for (let id = 1; id <= 160; id++) {
  const values = ["Signal", ...noise].map(() => Math.floor(100 * random()));
  lines.push([id, ...values, random() < (values[0] >= 50 ? 0.68 : 0.32) ? "yes" : "no"]);
}
writeFileSync(new URL("../www/samples/noise/train.csv", import.meta.url), lines.join("\n") + "\n");
