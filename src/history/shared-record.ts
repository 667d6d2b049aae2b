import type { History } from './history.ts';
import { joinJobs } from './join-jobs.ts';
import { openRecord } from './stored.ts';

/** Adds the record that another job or attempt of run `id` has stored. One that cannot be read adds nothing. */
export function withStoredRecord(own: History, id: string, text: string | undefined): History {
  const { history } = openRecord(id, text, '');
  return history ? joinJobs(history, own, id) : own;
}
