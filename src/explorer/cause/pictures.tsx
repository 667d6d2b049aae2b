import { useContext, useRef, useState } from 'preact/hooks';
import type { Comparison } from '../../domain/run-details.ts';
import { Setting } from './setting.tsx';

/** Enlarged, it keeps its own size and scrolls, so that it is larger on a phone too. */
export function Picture({ image, label }: { image: number; label: string }) {
  const url = useContext(Setting).details.images[image];
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button
        type="button"
        class="screenshot"
        aria-label={`Enlarge ${label}`}
        onClick={() => dialog.current?.showModal()}
      >
        <img src={url} alt={label} />
      </button>
      <dialog ref={dialog} aria-label={label}>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
        <img src={url} alt={label} />
      </dialog>
    </>
  );
}

function Slider({ expected, actual }: { expected: number; actual: number }) {
  const { images } = useContext(Setting).details;
  const [share, setShare] = useState(50);
  return (
    <div class="slider">
      <div class="layers">
        <img src={images[actual]} alt="Actual" />
        <div style={{ clipPath: `inset(0 ${100 - share}% 0 0)` }}>
          <img src={images[expected]} alt="Expected" />
        </div>
        <span style={{ left: `${share}%` }} />
      </div>
      <label class="facts">
        Expected
        <input
          type="range"
          aria-label="Share of the expected picture"
          value={share}
          onInput={({ currentTarget }) => setShare(currentTarget.valueAsNumber)}
        />
        Actual
      </label>
    </div>
  );
}

export function ScreenshotComparison({ name, expected, actual, diff }: Comparison) {
  const sides = Object.entries({ Expected: expected, Actual: actual, Difference: diff });
  return (
    <section class="section">
      <h3>Screenshot comparison: {name}</h3>
      <div class="sides">
        {sides.map(
          ([side, image]) =>
            image !== undefined && (
              <figure>
                <figcaption class="muted small">{side}</figcaption>
                <Picture image={image} label={`the ${side.toLowerCase()} picture`} />
              </figure>
            ),
        )}
      </div>
      {expected !== undefined && actual !== undefined && <Slider expected={expected} actual={actual} />}
    </section>
  );
}
