import type { VNode } from "preact";
import { type Action, clearNotices, notices } from "../../state/notices";
import { awaitedFile } from "../../state/project";
import { t } from "../../state/text";
import { Select } from "../../ui/controls";

/** A couple of ways out are buttons; a whole header of columns is a list. */
function Actions({ actions }: { actions: Action[] }): VNode {
  if (actions.length <= 2)
    return (
      <>
        {actions.map(({ label, run }) => (
          <button onClick={run}>{label()}</button>
        ))}
      </>
    );
  const options = [[-1, t("data.pickTarget")] as const, ...actions.map(({ label }, at) => [at, label()] as const)];
  return (
    <Select
      label={t("data.pickTarget")}
      hidesLabel
      value={-1}
      options={options}
      onChange={(at) => actions[at]?.run()}
    />
  );
}

export function Notices(): VNode {
  const hasProblem = notices.value.some(({ isProblem, topic }) => isProblem || topic === "download");
  return (
    <div class={hasProblem ? "notices pinned" : "notices"} aria-live="polite">
      {awaitedFile.value && <div class="notice">{t("link.awaits", awaitedFile.value)}</div>}
      {notices.value.map(({ id, isProblem, text, actions }) => (
        <div key={id} class={isProblem ? "notice problem" : "notice"} role={isProblem ? "alert" : undefined}>
          <div class="row">
            <span>{text()}</span>
            <Actions actions={actions} />
          </div>
          <button class="more" aria-label={t("app.dismiss")} onClick={() => clearNotices(id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
