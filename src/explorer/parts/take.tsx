// Ways to take text out of the page.
import { useEffect, useMemo, useState } from 'preact/hooks';

const CONFIRMATION_MS = 2500;

/** A sandboxed frame is denied the clipboard's API, but may still answer a copy command. */
function copyByCommand(text: string): boolean {
  let copied = false;
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    copied = true;
  };
  document.addEventListener('copy', supply);
  document.execCommand('copy');
  document.removeEventListener('copy', supply);
  return copied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <button
      type="button"
      aria-live="polite"
      onClick={async () => setOutcome((await copy(text)) ? 'Copied' : 'Select the text to copy it')}
    >
      {outcome ?? label}
    </button>
  );
}

export function Download({ text, name }: { text: string; name: string }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([text], { type: 'text/x-diff' })), [text]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <a class="button" download={name} href={url}>
      Download
    </a>
  );
}

export const Command = ({ text }: { text: string }) => (
  <div class="command">
    <code>{text}</code>
    <CopyButton text={text} label="Copy" />
  </div>
);
