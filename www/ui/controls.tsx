// Small controls that every view uses.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Task } from "../state/task";
import { type Key, t } from "../state/text";

interface Parent {
  children?: ComponentChildren;
}

/** `hidesLabel` keeps the label for screen readers alone. */
interface Labelled {
  label: string;
  hidesLabel?: boolean;
}

export const Field = ({ label, hidesLabel, children }: Labelled & Parent): VNode => (
  <label class="field">
    <span class={hidesLabel ? "unseen" : undefined}>{label}</span>
    {children}
  </label>
);

export function Select<T extends string | number>(
  props: Labelled & { value: T; options: (readonly [T, string])[]; onChange: (value: T) => void },
): VNode {
  const { value, options, onChange } = props;
  const change = (select: HTMLSelectElement): void => {
    const option = options[select.selectedIndex];
    // The state decides what is shown, even where it refuses the change.
    select.value = String(value);
    if (option) onChange(option[0]);
  };
  return (
    <Field {...props}>
      <select value={value} onChange={({ currentTarget }) => change(currentTarget)}>
        {options.map(([option, name]) => (
          <option value={option}>{name}</option>
        ))}
      </select>
    </Field>
  );
}

/** Takes effect on Enter or on leaving the field. A value out of range is brought into it. */
export function NumberField(
  props: Labelled & { value: number; low: number; high: number; whole?: boolean; onChange: (value: number) => void },
): VNode {
  const { value, low, high, whole, onChange } = props;
  const input = useRef<HTMLInputElement>(null);
  // Set only when it changes, so that a redraw never wipes what is being typed.
  useLayoutEffect(() => void (input.current && (input.current.value = String(value))), [value]);
  const change = (field: HTMLInputElement): void => {
    const typed = Number.isNaN(field.valueAsNumber) ? value : field.valueAsNumber;
    const next = Math.max(low, Math.min(whole ? Math.round(typed) : typed, high));
    field.value = String(next);
    if (next !== value) onChange(next);
  };
  return (
    <Field {...props}>
      <input
        ref={input}
        type="number"
        min={low}
        max={high}
        step={whole ? 1 : "any"}
        onChange={({ currentTarget }) => change(currentTarget)}
      />
    </Field>
  );
}

export function Slider(props: {
  label: string;
  value: number;
  low?: number;
  high: number;
  step?: number;
  spoken?: string;
  onInput: (value: number) => void;
}): VNode {
  const { label, value, low = 0, high, step = 1, spoken, onInput } = props;
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={spoken}
      min={low}
      max={high}
      step={step}
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.valueAsNumber)}
    />
  );
}

export const Toggle = ({
  checked,
  onChange,
  children,
}: Parent & { checked: boolean; onChange: (checked: boolean) => void }): VNode => (
  <label class="toggle">
    <input type="checkbox" checked={checked} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    <span>{children}</span>
  </label>
);

/** Checkboxes for a list of values, which stay in the order of `options`. */
export function Toggles<T extends string>(props: {
  label: string;
  options: (readonly [T, string])[];
  chosen: readonly string[];
  onChange: (chosen: T[]) => void;
}): VNode {
  const { label, options, chosen, onChange } = props;
  const toggled = (which: T, on: boolean): T[] =>
    options.map(([value]) => value).filter((value) => (value === which ? on : chosen.includes(value)));
  return (
    <div class="row" role="group" aria-label={label}>
      {options.map(([value, name]) => (
        <Toggle checked={chosen.includes(value)} onChange={(on) => onChange(toggled(value, on))}>
          {name}
        </Toggle>
      ))}
    </div>
  );
}

export function FileButton({
  testId,
  multiple,
  onFiles,
  children,
}: Parent & { testId?: string; multiple?: boolean; onFiles: (files: File[]) => void }): VNode {
  const change = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    // So that picking the same file again, once it is mended, is a change too.
    input.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <label class="button file">
      {children}
      <input
        type="file"
        data-testid={testId}
        multiple={multiple}
        onChange={({ currentTarget }) => change(currentTarget)}
      />
    </label>
  );
}

type TermName = Key extends infer K ? (K extends `term.${infer Name}` ? Name : never) : never;

/** A word that explains itself in place when pressed. */
export function Term({ name, children }: Parent & { name: TermName }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="term" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {children}
      </button>
      {isOpen && (
        <span class="meaning" role="note">
          {t(`term.${name}`)}
        </span>
      )}
    </>
  );
}

export const Panel = ({
  title,
  hint,
  kind = "",
  children,
}: Parent & { title?: ComponentChildren; hint?: ComponentChildren; kind?: string }): VNode => (
  <section class={`panel ${kind}`}>
    {title && <h2>{title}</h2>}
    {hint && <p class="hint">{hint}</p>}
    {children}
  </section>
);

/** Content that is built only while it is unfolded. */
export function Fold({
  title,
  kind = "",
  startsOpen = false,
  children,
}: Parent & { title: string; kind?: string; startsOpen?: boolean }): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class={kind} open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}

/** A button that opens a modal dialog. */
export function Dialog({
  label,
  title,
  kind,
  children,
}: {
  label: ComponentChildren;
  title: string;
  kind?: string;
  children: (close: () => void) => ComponentChildren;
}): VNode {
  const [isOpen, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), [isOpen]);
  return (
    <>
      <button class={kind} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <dialog
          ref={dialog}
          aria-label={title}
          onClose={() => setOpen(false)}
          onClick={({ target }) => target === dialog.current && close()}
        >
          <div class="sheet">
            <div class="row spread">
              <h2>{title}</h2>
              <button onClick={close}>{t("app.close")}</button>
            </div>
            {children(close)}
          </div>
        </dialog>
      )}
    </>
  );
}

/** A task's progress, time left and Cancel, while it is under way. */
export function Progress({ task }: { task: Pick<Task<unknown>, "going" | "cancel"> }): VNode | null {
  const [going, [, tick]] = [task.going.value, useState(0)];
  useEffect(() => {
    const timer = going && setInterval(() => tick(performance.now()), 500);
    return () => clearInterval(timer);
  }, [going?.started]);
  if (!going) return null;
  const { done, total, started } = going;
  const seconds = (performance.now() - started) / 1000;
  return (
    <span class="row progress">
      <progress aria-label={t("task.progress")} max={total} {...(done > 0 && { value: done })} />
      <span>
        {done > 0 ? t("task.left", Math.ceil((seconds * (total - done)) / done)) : t("task.spent", Math.floor(seconds))}
      </span>
      <button onClick={task.cancel}>{t("task.cancel")}</button>
    </span>
  );
}

export function StartButton({
  task,
  testId,
  kind = "primary",
  children,
}: Parent & { task: Pick<Task<unknown>, "going" | "cancel" | "start">; testId?: string; kind?: string }): VNode {
  return (
    <>
      <button
        class={kind}
        data-testid={testId}
        aria-disabled={task.going.value !== undefined}
        onClick={() => void task.start()}
      >
        {children}
      </button>
      <Progress task={task} />
    </>
  );
}
