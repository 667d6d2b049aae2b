// The code that a card shows: the suspects or leads, and the patches on offer.
import { useContext } from 'preact/hooks';
import type { CauseJson, Suspect } from '../../document/schema.ts';
import { diffLines } from '../../outputs/diff-lines.ts';
import { sentences } from '../../outputs/wording.ts';
import { Diff } from '../parts/diff.tsx';
import { CopyButton, Download } from '../parts/take.tsx';
import { Link, ModelMark, Prose, Section } from '../parts/text.tsx';
import { say } from '../wording.ts';
import { CommitLink, FileLink, Setting } from './setting.tsx';

export const Hunk = ({ hunk, title }: { hunk: Suspect; title: string }) => (
  <Section title={title}>
    <p>
      <Prose text={hunk.reason} />
    </p>
    <div class="box">
      <div class="box-head">
        <strong>
          <FileLink file={hunk.file} lines={hunk.lines} />
        </strong>
        <span class="muted">
          <CommitLink sha={hunk.commit} /> {hunk.commitSubject}
          {hunk.commitAuthor && ` · ${hunk.commitAuthor}`}
        </span>
      </div>
      {hunk.diff && <Diff text={diffLines(hunk).join('\n')} />}
    </div>
  </Section>
);

const Patch = ({ diff, name, url }: { diff: string; name: string; url?: string }) => (
  <div class="box">
    <div class="box-head">
      <span class="mono muted">git apply {name}</span>
      <span class="actions">
        {url && <Link url={url}>{say.fix.offered}</Link>}
        <CopyButton text={diff} label="Copy patch" />
        <Download text={diff} name={name} />
      </span>
    </div>
    <Diff text={diff} />
  </div>
);

export function Patches({ cluster: { id, fix, diagnosis } }: { cluster: CauseJson }) {
  const { fixUrls } = useContext(Setting);
  return (
    <>
      {fix && (
        <Section title={say.labels.patch}>
          <p>{sentences(say.fix.intro, fix.verified ? say.fix.verified : say.fix.unverified)}</p>
          <Patch diff={fix.diff} name={`${id}.patch`} url={fixUrls[id]} />
        </Section>
      )}
      {diagnosis.codeDiffs?.map(({ file, diff, verified }, index) => (
        <Section title={<ModelMark>{say.model.proposal(file, verified)}</ModelMark>}>
          <Patch diff={diff} name={`${id}-model-${index + 1}.patch`} />
        </Section>
      ))}
    </>
  );
}
