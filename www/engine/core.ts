// The compiled core. The main thread keeps an instance for drawing and for checking links; workers get the module.
import init, { facts as readFacts, type Facts } from "../wasm/core";
import coreUrl from "../wasm/core_bg.wasm?url";
import intakeUrl from "../wasm/intake_bg.wasm?url";

export let coreModule: WebAssembly.Module;
export let facts: Facts;

/** A module with one function, which returns a vector. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

export function isSupported(): boolean {
  return (
    typeof Worker === "function" && typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_PROBE))
  );
}

/** Not as a blob: Chromium fails to make one from a preloaded response while its tools throttle the network. */
export async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

// Not streamed, because that fails on hosts that do not know wasm's content type.
const compile = async (url: string): Promise<WebAssembly.Module> => WebAssembly.compile(await fetchBytes(url));

export async function loadCore(): Promise<void> {
  coreModule = await compile(coreUrl);
  await init({ module_or_path: coreModule });
  facts = readFacts();
}

let intake: WebAssembly.Module | undefined;

/** The module that opens zips and legacy encodings, fetched when it is first wanted. */
export async function intakeModule(): Promise<WebAssembly.Module> {
  return (intake ??= await compile(intakeUrl));
}
