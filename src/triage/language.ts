// Loaded only for a language other than English, and only once the run is remembered.

import { LONGEST_ROOT_CAUSE, LONGEST_SUMMARY } from '../document/limits.ts';
import type { Cluster, TriageDocument } from '../document/schema.ts';
import type { Language } from '../messages/language.ts';
import { CHINESE } from '../messages/translation/chinese/catalogue.ts';
import { Translator } from '../messages/translation/translator.ts';
import { isModelProse } from '../outputs/model-wording.ts';
import { clip } from '../text/text.ts';

export type Translated = Exclude<Language, 'en'>;

export const TRANSLATORS: Readonly<Record<Translated, Translator>> = { zh: new Translator(CHINESE) };

/** A model is asked for the language, and its words are left as it wrote them. Its next steps may be the rules'. */
function diagnosisIn(cluster: Cluster, { prose }: Translator): Cluster['diagnosis'] {
  const { summary, rootCause, rulesRootCause, suggestions } = cluster.diagnosis;
  return {
    ...cluster.diagnosis,
    ...(!isModelProse(cluster) && {
      summary: clip(prose(summary), LONGEST_SUMMARY),
      rootCause: clip(prose(rootCause), LONGEST_ROOT_CAUSE),
    }),
    rulesRootCause: rulesRootCause && prose(rulesRootCause),
    suggestions: suggestions.map(prose),
  };
}

function clusterIn(cluster: Cluster, translator: Translator): Cluster {
  const { prose, title } = translator;
  const { neighbours, experiments, evidence, suspects } = cluster;
  return {
    ...cluster,
    title: title(cluster.title),
    neighbours: neighbours?.map((neighbour) => ({ ...neighbour, title: title(neighbour.title) })),
    experiments: experiments && { ...experiments, summary: prose(experiments.summary) },
    evidence: evidence.map((fact) => ({ ...fact, summary: prose(fact.summary) })),
    suspects: suspects.map((suspect) => ({ ...suspect, reason: prose(suspect.reason) })),
    diagnosis: diagnosisIn(cluster, translator),
  };
}

/** Changes the prose fields and nothing else. */
export function inLanguage(document: TriageDocument, language: Translated): TriageDocument {
  const translator = TRANSLATORS[language];
  const { prose, title } = translator;
  const { run, sinceLastPush, notes, clusters } = document;
  return {
    ...document,
    language,
    run: { ...run, gaps: run.gaps.map(prose) },
    sinceLastPush: sinceLastPush && {
      ...sinceLastPush,
      fixed: sinceLastPush.fixed.map((cause) => ({ ...cause, title: title(cause.title) })),
    },
    notes: notes.map(prose),
    clusters: clusters.map((cluster) => clusterIn(cluster, translator)),
  };
}
