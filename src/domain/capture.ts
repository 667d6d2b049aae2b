export type Request = Readonly<{
  method: string;
  url: string;
  /** 0 when no answer came. */
  status: number;
  /** The browser's reason when the request failed. */
  failure?: string;
  kind: 'document' | 'data' | 'asset';
  /** The start of an error answer. Of a successful one, which holds users' data, or a WebSocket: only an error in it. */
  body?: string;
  /** The test itself answered or aborted it. */
  mocked: boolean;
  /** Sent by the test, not by the page. */
  direct: boolean;
  /** How many of the test's actions began after it: 0 is the last thing that happened. */
  age: number;
}>;

export type Trace = Readonly<{
  requests: readonly Request[];
  consoleErrors: readonly string[];
  /** Uncaught errors of the page, each with its stack. */
  pageErrors: readonly string[];
  /** Values that the test typed or chose, passwords aside. */
  inputs: readonly string[];
  /** The call log of an action that never ended. */
  pending?: string;
  /** The main frame's last address and markup. */
  url?: string;
  dom?: string;
}>;

/** What an attempt's attachments showed. A part is undefined when it was not recorded, which is not "empty". */
export type Capture = Readonly<{
  trace?: Trace;
  /** The page as an ARIA tree. */
  snapshot?: string;
  /** Text of attached logs. */
  logs?: string;
  screenshots: readonly string[];
  /** Attachments that the report names but that could not be read. */
  unreadable: readonly string[];
}>;
