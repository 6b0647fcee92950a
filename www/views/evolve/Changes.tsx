// The latest mutation, and the log of those that were improvements.
import type { VNode } from "preact";
import { liveRun, milestones, pause, playing, shown, viewing } from "../../state/evolution";
import { count, fixed, short, t } from "../../state/text";
import { Panel, Term } from "../../ui/containers";
import { usePage } from "../../ui/DataTable";
import { GENES } from "../../ui/words";
import type { Candidate } from "../../wasm/core";
import { changes } from "../../ui/history";

function Side({ name, candidate, other }: { name: string; candidate: Candidate; other?: Candidate }): VNode {
  const { rule, correct, fitness } = candidate;
  const differs = (at: number): boolean =>
    !!other && "article" in other.rule && "article" in rule && other.rule.article[at] !== rule.article[at];
  return (
    <div class="side">
      <span>{name}</span>
      {"article" in rule ? (
        GENES.map((gene, at) => (
          <span class={differs(at) ? "chip changed" : "chip"} title={t(`gene.${gene}`)}>
            {short(rule.article[at] ?? 0, 3)}
          </span>
        ))
      ) : (
        <span class="chip">{t("evolve.fitness", fixed(fitness, 4))}</span>
      )}
      <b>{count(correct)}</b>
    </div>
  );
}

export function Attempt(): VNode {
  const attempt = liveRun.value?.attempt;
  const changed = attempt?.parent && changes(attempt.parent.rule, attempt.child.rule);
  return (
    <div class={`attempt ${liveRun.value?.spec.kind ?? ""}`} aria-live={playing.value ? "off" : "polite"}>
      {attempt ? (
        <>
          <div>
            {attempt.parent && <Side name={t("evolve.parent")} candidate={attempt.parent} other={attempt.child} />}
            <Side name={t("evolve.child")} candidate={attempt.child} other={attempt.parent} />
          </div>
          <p>
            <b class={`fate ${attempt.fate}`}>{t(`fate.${attempt.fate}`)}</b>{" "}
            {changed ? changed.join(" · ") || t("change.none") : t("change.fresh")}
          </p>
        </>
      ) : (
        <p class="hint">
          <Term name="mutation">{t("evolve.mutation")}</Term> {t("evolve.stepHint")}
        </p>
      )}
    </div>
  );
}

export function Log(): VNode {
  const all = milestones.value ?? [];
  const [page, pager] = usePage([...all.entries()].reverse(), 40, "page.rows");
  const brood = liveRun.peek()?.brood ?? 1;
  return (
    <Panel title={t("evolve.log")} hint={t("evolve.logHint")}>
      <ol class="log">
        {page.map(([at, milestone]) => {
          const [before, { evaluation, candidate }] = [all[at - 1]?.candidate, milestone];
          return (
            <li key={at}>
              <button aria-current={milestone === shown.value} onClick={() => (pause(), (viewing.value = at))}>
                <span class="when">{count(Math.ceil(evaluation / brood))}</span>
                <span class="what">
                  {before ? changes(before.rule, candidate.rule).join(" · ") : t("evolve.start")}
                </span>
                <b>
                  {before && `${count(before.correct)} → `}
                  {count(candidate.correct)}
                  {"scorecard" in candidate.rule && <small>{t("evolve.fitness", fixed(candidate.fitness, 3))}</small>}
                </b>
              </button>
            </li>
          );
        })}
      </ol>
      {pager}
    </Panel>
  );
}
