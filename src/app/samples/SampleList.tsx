import type { ReactNode } from "react";
import { Button, ToneIcon } from "../ui/index.ts";
import { FURTHER_SAMPLES, REALISTIC_SAMPLES } from "./samples.ts";

export function SampleList(): ReactNode {
  return (
    <section className="stack">
      <h3>Or try a sample: a lab claim among four organizations</h3>
      <div className="sample-cards">
        {REALISTIC_SAMPLES.map(({ title, tone, description, open }) => (
          <Button key={title} onClick={open}>
            <strong className="row">
              <ToneIcon tone={tone} /> {title}
            </strong>
            <span className="muted">{description}</span>
          </Button>
        ))}
      </div>
      <details className="more-samples">
        <summary>More samples: one fault at a time, and other kinds of evidence</summary>
        {FURTHER_SAMPLES.map(({ heading, samples }) => (
          <div key={heading} className="stack tight">
            <h4>{heading}</h4>
            <div className="row wrap">
              {samples.map(({ title, open }) => (
                <Button key={title} onClick={open}>
                  {title}
                </Button>
              ))}
            </div>
          </div>
        ))}
      </details>
    </section>
  );
}
