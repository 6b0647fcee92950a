import { serve } from "./serve.js";
import { buildSite } from "./site.js";

await buildSite();
const { address } = await serve("/", Number(process.env.PORT ?? 8080));
console.log(`\nLifeboat is at ${address}`);
