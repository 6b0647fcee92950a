// Inputs that every view uses.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const MOST_EAGER_OPTIONS = 150;

export interface Parent {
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
  const { value, onChange } = props;
  // Laying out a thousand options stalls the page, so a long list waits until someone reaches for it.
  const [isReached, setReached] = useState(false);
  const options =
    props.options.length <= MOST_EAGER_OPTIONS || isReached
      ? props.options
      : props.options.filter(([option]) => option === value);
  const change = (select: HTMLSelectElement): void => {
    const option = options[select.selectedIndex];
    // The state decides what is shown, even where it refuses the change.
    select.value = String(value);
    if (option) onChange(option[0]);
  };
  return (
    <Field {...props}>
      <select
        value={value}
        onFocus={() => setReached(true)}
        onPointerDown={() => setReached(true)}
        onChange={({ currentTarget }) => change(currentTarget)}
      >
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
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
