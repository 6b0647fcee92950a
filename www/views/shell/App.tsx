import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadFiles } from "../../state/loading";
import { current } from "../../state/project";
import { sampleCredit } from "../../state/samples";
import { settings } from "../../state/settings";
import { steady } from "../../state/specs";
import { t } from "../../state/text";
import { CompareView } from "../compare/CompareView";
import { DataView } from "../data/DataView";
import { EvolveView } from "../evolve/EvolveView";
import { Lesson } from "../lessons/Lesson";
import { StackView } from "../stack/StackView";
import { DownloadBar } from "./DownloadBar";
import { FileBar } from "./FileBar";
import { Header } from "./Header";
import { Notices } from "./Notices";
import { onShortcut } from "./shortcuts";

const VIEW_COMPONENTS = { data: DataView, evolve: EvolveView, stack: StackView, compare: CompareView };
const view = steady(() => settings.value.view);

/** Takes files dropped anywhere on the page. */
function DropZone(): VNode | null {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") loadFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag);
  }, []);
  return isOver ? <div class="drop">{t("files.drop")}</div> : null;
}

function Credits(): VNode {
  const { sample } = current();
  return (
    <footer class="credits">
      <p>
        {t("app.private")}{" "}
        {location.protocol !== "file:" && (
          <a href="lifeboat.html" download>
            {t("app.offline")}
          </a>
        )}
      </p>
      <p>{t("app.credit")}</p>
      {sample && <p lang="en">{sampleCredit(sample)}</p>}
    </footer>
  );
}

export function App(): VNode {
  useEffect(() => addEventListener("keydown", onShortcut), []);
  const View = VIEW_COMPONENTS[view.value];
  return (
    <>
      <Header />
      <main>
        <FileBar />
        <Notices />
        <Lesson />
        <View key={current().tables.train.id} />
      </main>
      <Credits />
      <DownloadBar />
      <DropZone />
    </>
  );
}
