import type { Catalogue } from '../catalogue.ts';
import * as diagnoses from './diagnoses.ts';
import * as evidence from './evidence.ts';
import * as experiments from './experiments.ts';
import * as github from './github.ts';
import * as model from './model.ts';
import * as notes from './notes.ts';
import { patternCauses } from './pattern-causes.ts';
import { patternSuggestions } from './pattern-suggestions.ts';
import * as runResult from './run-result.ts';
import * as suspects from './suspects.ts';
import { titles } from './titles.ts';

const SUBJECTS = [diagnoses, evidence, suspects, experiments, model, notes, runResult, github];

export const CHINESE: Catalogue = {
  sentences: Object.assign({}, patternCauses, patternSuggestions, ...SUBJECTS.map(({ sentences }) => sentences)),
  groups: Object.assign({}, titles, ...SUBJECTS.map(({ groups }) => groups)),
};
