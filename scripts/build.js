import { buildSite, dist } from "./site.js";

await buildSite();
console.log(`Built ${dist}`);
