import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

export const count = (number: number): string => number.toLocaleString('en');

/** The reader's last "Expand all" or "Collapse all". Each click is a new object, so that it applies again. */
export const AllFolds = createContext<Readonly<{ open: boolean }> | undefined>(undefined);

type FoldProps = Readonly<{
  class: string;
  summary: ComponentChildren;
  open?: boolean;
  /** When the reader opens or closes it. */
  onChoice?(isOpen: boolean): void;
  children: ComponentChildren;
}>;

/** Its content is not rendered until it is open. A new value of `open` overrides what the reader chose. */
export function Fold({ class: className, summary, open = false, onChoice, children }: FoldProps) {
  const all = useContext(AllFolds);
  const [isOpen, setOpen] = useState(all?.open ?? open);
  useLayoutEffect(() => setOpen(all?.open ?? open), [all, all ? undefined : open]);
  return (
    <details class={className} open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button, and its keys click it too */}
      <summary onClick={() => onChoice?.(!isOpen)}>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

type Field = Readonly<{ label: string; value: string; disabled?: boolean; onChange(value: string): void }>;

/** The key `/` leads to it. */
export function Search({ label, value, disabled, onChange }: Field) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent) => {
      const isTyping = document.activeElement?.matches('textarea, input:not([type="checkbox"])');
      if (event.key !== '/' || event.ctrlKey || event.metaKey || isTyping) return;
      event.preventDefault();
      input.current?.focus();
    };
    document.addEventListener('keydown', focusOnSlash);
    return () => document.removeEventListener('keydown', focusOnSlash);
  }, []);
  return (
    <input
      ref={input}
      type="search"
      aria-label="Search"
      placeholder={label}
      maxLength={200}
      value={value}
      disabled={disabled}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

/** The empty value stands for `any`. */
export const Select = (field: Field & Readonly<{ any: string; options: readonly string[] }>) => (
  <select
    aria-label={field.label}
    value={field.value}
    disabled={field.disabled}
    onChange={({ currentTarget }) => field.onChange(currentTarget.value)}
  >
    <option value="">{field.any}</option>
    {field.options.map((option) => (
      <option value={option}>{option}</option>
    ))}
  </select>
);

type ChipProps = Readonly<{
  label: string;
  amount: number;
  tone?: string;
  pressed: boolean;
  disabled?: boolean;
  onClick(): void;
}>;

export const Chip = ({ label, amount, tone, pressed, disabled, onClick }: ChipProps) => (
  <button type="button" class="chip" data-tone={tone} aria-pressed={pressed} disabled={disabled} onClick={onClick}>
    {tone && <span class="dot" />}
    {label} <span class="muted">{count(amount)}</span>
  </button>
);

type PagerProps = Readonly<{ offset: number; shown: number; total: number; onPrevious?(): void; onNext?(): void }>;

// Not `disabled`, which would take the focus from a keyboard user who reaches the last page.
export const Pager = ({ offset, shown, total, onPrevious, onNext }: PagerProps) =>
  shown < total && (
    <nav class="pager" aria-label="Pages">
      <button type="button" aria-disabled={!onPrevious} onClick={onPrevious}>
        Previous
      </button>
      <span aria-live="polite">{`${count(offset + 1)}–${count(offset + shown)} of ${count(total)}`}</span>
      <button type="button" aria-disabled={!onNext} onClick={onNext}>
        Next
      </button>
    </nav>
  );

/** One page of a list that is all in memory. */
export function pageAt<T>(items: readonly T[], size: number, wanted: number, onTurn: (page: number) => void) {
  const number = Math.max(1, Math.min(wanted, Math.ceil(items.length / size)));
  const offset = (number - 1) * size;
  const page = items.slice(offset, offset + size);
  const pager: PagerProps = {
    offset,
    shown: page.length,
    total: items.length,
    onPrevious: number > 1 ? () => onTurn(number - 1) : undefined,
    onNext: offset + size < items.length ? () => onTurn(number + 1) : undefined,
  };
  return { page, pager };
}

/** Remembers the page itself. A new list starts at its first. */
export function usePage<T>(items: readonly T[], size: number) {
  const [place, setPlace] = useState({ items, page: 1 });
  return pageAt(items, size, place.items === items ? place.page : 1, (page) => setPlace({ items, page }));
}
