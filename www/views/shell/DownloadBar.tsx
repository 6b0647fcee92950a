// Download, always in reach, with the name of the model that it uses and of the file that it predicts.
import type { VNode } from "preact";
import { commandLine } from "../../state/command";
import {
  downloadPredictions,
  onScreen,
  opened,
  openModel,
  openModelTest,
  predictedTables,
  saveCode,
  saveModel,
  savingTask,
} from "../../state/download";
import { backdrop, setHoldout, shown } from "../../state/evolution";
import { awaitedFile } from "../../state/project";
import { isHidden, settings, update } from "../../state/settings";
import { DEFAULT_HOLDOUT, evolveSpec } from "../../state/specs";
import { count, t } from "../../state/text";
import { Dialog } from "../../ui/containers";
import { Field, FileButton, Toggle } from "../../ui/controls";
import { Progress } from "../../ui/tasks";
import { saveHistory } from "../../ui/history";

function TakeAway({ close }: { close: () => void }): VNode {
  const { kind } = onScreen.value.spec;
  const andClose = (work: () => unknown) => (): void => void (close(), work());
  return (
    <>
      <p>{onScreen.value.name}</p>
      <Toggle checked={settings.value.probabilities} onChange={(probabilities) => update({ probabilities })}>
        {t("download.probabilities")}
      </Toggle>
      <div class="row">
        <button onClick={andClose(saveModel)}>{t("download.saveModel")}</button>
        <FileButton testId="model-file" onFiles={([file]) => file && andClose(() => openModel(file))()}>
          {t("download.openModel")}
        </FileButton>
      </div>
      {(kind === "scorecard" || kind === "article-rule") && (
        <div class="row">
          <button onClick={andClose(() => saveCode("python"))}>{t("download.python")}</button>
          <button onClick={andClose(() => saveCode("sql"))}>{t("download.sql")}</button>
          {onScreen.value.shortcut && <button onClick={saveHistory}>{t("download.history")}</button>}
        </div>
      )}
      <Field label={t("download.command")}>
        <textarea readOnly rows={4} value={commandLine()} onFocus={({ currentTarget }) => currentTarget.select()} />
      </Field>
    </>
  );
}

function Subject(): VNode {
  const [{ train, test }, scores] = [predictedTables.value, onScreen.value.shortcut && shown.value?.scores];
  if (awaitedFile.value && !opened.value) return <p class="subject">{t("download.awaits", awaitedFile.value)}</p>;
  return (
    <p class="subject">
      {scores && (
        <b class="echo" aria-hidden="true">
          {count(scores.correct)} / {count(backdrop.value?.rows ?? 0)}
        </b>
      )}
      <strong>{onScreen.value.name}</strong>
      <span>{test ? t("download.predicts", test.name) : t("download.predictsTraining", train?.name ?? "")}</span>
    </p>
  );
}

export function DownloadBar(): VNode {
  return (
    <aside class="bottom" aria-label={t("download.button")} hidden={isHidden("download")}>
      <Subject />
      <Progress task={savingTask} />
      {opened.value ? (
        <span class="row">
          <FileButton onFiles={([file]) => file && openModelTest(file)}>{t("download.otherFile")}</FileButton>
          <button onClick={() => (opened.value = undefined)}>{t("download.closeModel")}</button>
        </span>
      ) : (
        onScreen.value.shortcut && (
          <Toggle checked={evolveSpec.value.holdout === 0} onChange={(all) => setHoldout(all ? 0 : DEFAULT_HOLDOUT)}>
            {t("download.allRows")}
          </Toggle>
        )
      )}
      <span class="row buttons">
        <Dialog label={t("download.more")} title={t("download.takeAway")}>
          {(close) => <TakeAway close={close} />}
        </Dialog>
        <button class="strong" data-testid="download" onClick={() => void downloadPredictions()}>
          {t("download.button")}
        </button>
      </span>
    </aside>
  );
}
