// Python environments under target/, for the linters and for the benchmarks' peers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, installFromDebian, once, output, root, run, target } from "./setup.js";

/** Returns the path of a Python that has the packages of a requirements file, and these others without theirs. */
export function pythonWith(name, requirements, alone = []) {
  const folder = join(target, name);
  const python = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  once(join(folder, ".installed"), readFileSync(join(root, requirements), "utf8") + alone, () => {
    if (!output("python3", ["-c", "import ensurepip; print(1)"])) installFromDebian("python3", "python3-venv");
    run(findProgram(["python3", "python"]) ?? "python3", ["-m", "venv", folder]);
    run(python, ["-m", "pip", "install", "--quiet", "-r", requirements]);
    if (alone.length > 0) run(python, ["-m", "pip", "install", "--quiet", "--no-deps", ...alone]);
  });
  return python;
}
