import { useLayoutEffect, useState } from 'preact/hooks';

export type Reply<T> = Readonly<{
  /** Of the latest request that was answered. */
  value?: T;
  isPending: boolean;
  problem?: string;
  retry(): void;
}>;

/** Asks whenever `key` changes. A reply to an earlier request is ignored, however late it comes. */
export function useReply<T>(key: string, ask: () => Promise<T>, first?: T): Reply<T> {
  const [tries, setTries] = useState(0);
  const request = `${tries} ${key}`;
  const [state, setState] = useState<{ request?: string; value?: T; problem?: string }>({ value: first });
  useLayoutEffect(() => {
    let isCurrent = true;
    setState(({ value }) => ({ value }));
    ask().then(
      (value) => isCurrent && setState({ request, value }),
      (error: Error) => isCurrent && setState(({ value }) => ({ request, value, problem: error.message })),
    );
    return () => {
      isCurrent = false;
    };
  }, [request]);
  return { ...state, isPending: state.request !== request, retry: () => setTries(tries + 1) };
}

export const Problem = ({ reply: { problem, retry }, title }: { reply: Reply<unknown>; title: string }) =>
  problem !== undefined && (
    <div class="notice problem" role="alert">
      <span>
        <strong>{title}</strong> {problem}
      </span>
      <button type="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
