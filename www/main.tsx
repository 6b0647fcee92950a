// Starts the page: checks the browser, loads the core and the first table, and only then draws, so nothing shifts.
import { effect } from "@preact/signals";
import { render } from "preact";
import { isSupported, loadCore } from "./engine/core";
import { followSettings, runSettled } from "./state/evolution";
import { followLink } from "./state/link";
import { projectSettled, syncProject } from "./state/loading";
import { project } from "./state/project";
import { settings } from "./state/settings";
import "./style/index.css";
import { language, t } from "./state/text";
import { App } from "./views/shell/App";

async function start(root: HTMLElement): Promise<void> {
  await loadCore();
  followLink(syncProject);
  await projectSettled();
  if (!project.value) throw new Error("The first table did not load.");
  followSettings();
  await runSettled();
  root.replaceChildren();
  render(<App />, root);
}

// Setting the language restyles the whole page, so it must not follow the other settings.
effect(() => {
  document.documentElement.lang = language.value;
  document.title = t("app.title");
});

effect(() => {
  const { classList, dataset } = document.documentElement;
  classList.toggle("presenter", settings.value.present);
  dataset.theme = settings.value.theme ?? "";
});

const root = document.getElementById("app");
const explain = (text: string): void => root?.firstElementChild?.replaceChildren(text);
if (!isSupported()) explain(t("app.unsupported"));
else if (root) start(root).catch(() => explain(t("app.failed")));
