import type { VNode } from "preact";
import { opened, openModelTest } from "../../state/download";
import { lastUpload, loadFiles, loading, loadLastUpload, loadSample } from "../../state/loading";
import { awaitedFile, current } from "../../state/project";
import { sampleName, SAMPLES } from "../../state/samples";
import { isHidden, settings } from "../../state/settings";
import { count, t } from "../../state/text";
import { FileButton, Select } from "../../ui/controls";

/** No folder of samples can have this name. */
const AWAITED = "/";

export function FileBar(): VNode {
  const [{ sample, profile }, own, awaited] = [current(), lastUpload.value?.tables.train.name, awaitedFile.value];
  const options = [
    ...(awaited === undefined ? [] : [[AWAITED, awaited] as const]),
    ...(own === undefined ? [] : [["", own] as const]),
    ...SAMPLES.map((name) => [name, sampleName(name)] as const),
  ];
  return (
    <div class="intro">
      <p class="lead">{t(`lead.${settings.value.view}`)}</p>
      <div
        class={settings.value.view === "data" || awaited ? "row files first" : "row files"}
        hidden={isHidden("files") && !settings.value.file}
      >
        <Select
          label={t("files.table")}
          hidesLabel
          value={awaited === undefined ? (sample ?? "") : AWAITED}
          options={options}
          onChange={(name) => (name === "" ? loadLastUpload() : name !== AWAITED && loadSample(name))}
        />
        <span class="hint status" role="status">
          {loading.value > 0 ? <progress aria-label={t("files.reading")} /> : t("files.rows", count(profile.rows))}
        </span>
        <FileButton testId="train-file" multiple onFiles={(files) => loadFiles(files, "train")}>
          {t("files.train")}
        </FileButton>
        <FileButton
          testId="test-file"
          onFiles={(files) => (opened.value ? files.forEach(openModelTest) : loadFiles(files, "test"))}
        >
          {t("files.test")}
        </FileButton>
      </div>
    </div>
  );
}
