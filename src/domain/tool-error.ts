import { UserError } from './user-error.ts';

/** docs/mcp.md explains each. */
export type ToolErrorCode =
  | 'INVALID_ARGUMENT'
  | 'PATH_OUTSIDE_ROOT'
  | 'SOURCE_NOT_FOUND'
  | 'SOURCE_NOT_REGULAR'
  | 'SOURCE_TOO_LARGE'
  | 'SOURCE_CHANGED'
  | 'INVALID_REPORT'
  | 'STORAGE_FAILED'
  | 'REPORT_UNAVAILABLE'
  | 'ITEM_NOT_FOUND'
  | 'INTERNAL_ERROR';

/** A refusal by the MCP server, whose caller is a program and needs a code. */
export class ToolError extends UserError {
  readonly code: ToolErrorCode;

  constructor(code: ToolErrorCode, problem: string, remedy: string) {
    super(problem, remedy);
    this.code = code;
  }
}
