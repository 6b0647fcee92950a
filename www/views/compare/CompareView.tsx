import type { VNode } from "preact";
import { facts } from "../../engine/core";
import { compareTask, leakTask } from "../../state/comparison";
import { current } from "../../state/project";
import { isHidden, settings, update } from "../../state/settings";
import { chosenKind } from "../../state/specs";
import { count, modelName, percent, t } from "../../state/text";
import { Panel, Term } from "../../ui/containers";
import { Toggle } from "../../ui/controls";
import { Seed } from "../../ui/Seed";
import { Progress, StartButton } from "../../ui/tasks";
import type { Sentence } from "../../wasm/core";
import { Closer } from "./Closer";
import { Explain } from "./Explain";
import { Standings } from "./Standings";

function sentenceText({ finding, model, others, figures }: Sentence): string {
  return t(
    `verdict.${finding}`,
    modelName(model),
    others.map(modelName).join(t("list.comma")),
    ...figures.map((share) => (Math.floor(1000 * share + 0.5) / 10).toFixed(1)),
  );
}

function Leak(): VNode {
  const leak = settings.value.leak ? leakTask.result.value : undefined;
  const toggle = (on: boolean): void => {
    update({ leak: on });
    if (on) void leakTask.start();
  };
  return (
    <Panel title={<Term name="leak">{t("leak.title")}</Term>} hint={t("leak.hint")} kind="wide">
      <div class="row">
        <Toggle checked={settings.value.leak} onChange={toggle}>
          {t("leak.switch")}
        </Toggle>
        {settings.value.leak && !leak ? (
          <StartButton task={leakTask} kind="">
            {t("leak.run")}
          </StartButton>
        ) : (
          <Progress task={leakTask} />
        )}
      </div>
      {leak && (
        <div class="halves">
          {(["apparent", "honest"] as const).map((kind) => (
            <p class={`figure ${kind}`}>
              <b>{t("leak.score", count(leak[kind]), count(leak.rows), percent(leak[kind] / leak.rows))}</b>
              {t(`leak.${kind}`)}
            </p>
          ))}
        </div>
      )}
    </Panel>
  );
}

export function CompareView(): VNode {
  const { entries = [], verdict } = compareTask.result.value ?? {};
  const chosen = entries.find(({ standing }) => standing.name === chosenKind.value);
  return (
    <>
      <section class="panel controls" aria-label={t("evolve.controls")}>
        <div class="row transport grow">
          <StartButton task={compareTask} testId="compare">
            {t("compare.start")}
          </StartButton>
          <p class="hint">
            <Term name="crossValidation">{t("compare.method", facts.outer_folds, count(current().profile.rows))}</Term>
          </p>
        </div>
        <div class="row pace">
          <Seed />
        </div>
      </section>
      <div class="grid">
        <Standings entries={entries} />
        {verdict && (
          <Panel title={t("compare.verdict")} kind="wide">
            <ul class="sentences" data-testid="verdict">
              {verdict.map((sentence) => (
                <li>{sentenceText(sentence)}</li>
              ))}
            </ul>
          </Panel>
        )}
        {chosen && <Closer entry={chosen} />}
        {!isHidden("extras") && <Explain />}
        <Leak />
      </div>
    </>
  );
}
