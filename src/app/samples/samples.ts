import type { InputFile } from "../../index.ts";
import type { Tone } from "../../report/outcome.ts";
import { openSample, type Picked } from "../store/inputs.ts";
import { builtInFile, builtInSdd } from "./built-in.ts";

export interface Sample {
  title: string;
  open: () => void;
}

interface SampleGroup {
  heading: string;
  samples: readonly Sample[];
}

function picked({ name, bytes }: InputFile): Picked {
  return { name, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]), contained: name.includes("/") };
}

function sample(title: string, evidence: readonly string[], trust: readonly string[]): Sample {
  const filesAt = (paths: readonly string[]): Picked[] => paths.map(builtInFile).map(picked);
  return { title, open: (): void => openSample(title, filesAt(evidence), filesAt(trust)) };
}

function thread(name: string, title: string): Sample {
  const open = (): void =>
    openSample(title, builtInSdd(`message-receipts/cases/${name}`).map(picked), [
      picked(builtInFile("message-receipts/keys/signer-public.txt")),
    ]);
  return { title, open };
}

function taskEvidence(stem: string, title: string): Sample {
  return sample(title, [`task-evidence/generated/${stem}.json`], ["task-evidence/generated/trust.json"]);
}

function scenario(stem: string, title: string): Sample {
  return sample(title, [`case/paper/${stem}.bundle.json`], [`case/paper/${stem}.manifest.json`]);
}

function procurement(stem: string, title: string): Sample {
  return sample(
    title,
    [`procurement/${stem}.bundle.json`],
    [`procurement/${stem}.manifest.json`, "procurement/profile.json"],
  );
}

function labClaim(name: string, title: string): Sample {
  const folder = `disputes/lab/${name}`;
  return sample(
    title,
    [`${folder}/delivery/bundle.json`, `${folder}/delivery/invoice.pdf`],
    [`${folder}/manifest.json`, "disputes/lab/profile.json", "samples/rulebook.json"],
  );
}

export const REALISTIC_SAMPLES: readonly (Sample & { tone: Tone; description: string })[] = [
  {
    ...labClaim("clean", "Sound claim"),
    tone: "good",
    description: "Five tests were ordered, done and billed, and all the records agree.",
  },
  {
    ...labClaim("denied", "Disputed claim"),
    tone: "bad",
    description: "The records are intact, but a test was billed whose authorization was denied.",
  },
  {
    ...labClaim("altered", "Altered claim"),
    tone: "bad",
    description: "The invoice's total was changed after the case was sealed.",
  },
  {
    ...sample(
      "Record left out",
      [
        "delivery/bundle.json",
        "delivery/invoice.pdf",
        "omitted.json",
        "others/clinic.json",
        "others/insurer.json",
        "others/review.json",
        "root.tsr",
      ].map((name) => `custody/sound/${name}`),
      ["sound/manifest.json", "profile.json", "parties.json", "authority.pem"]
        .map((name) => `custody/${name}`)
        .concat("samples/rulebook.json"),
    ),
    tone: "bad",
    description: "Nothing was changed, but the lab's own records hold a notice that was never sealed.",
  },
];

export const FURTHER_SAMPLES: readonly SampleGroup[] = [
  {
    heading: "Complete, or sealed with a gap",
    samples: [
      scenario("01-valid-claim", "Valid claim"),
      scenario("02-missing-human-initiation", "Missing human initiation"),
      scenario("03-missing-doctor-order", "Missing doctor order"),
      scenario("04-missing-lab-result", "Missing lab result"),
      scenario("05-missing-receipt", "Missing receipt"),
      scenario("07-cross-case-event", "Event from another case"),
      scenario("08-wrong-order", "Wrong order"),
      scenario("09-broken-predecessor", "Broken predecessor"),
    ],
  },
  {
    heading: "Changed after sealing",
    samples: [
      scenario("06-case-id-changed", "Case id changed"),
      scenario("10-payload-tampering", "Payload tampering"),
      scenario("11-link-tampering", "Link tampering"),
      scenario("12-event-removed", "Event removed"),
      scenario("13-sequence-tampering", "Sequence tampering"),
      scenario("14-envelope-tampering", "Envelope tampering"),
    ],
  },
  {
    heading: "Other workflows and kinds of evidence",
    samples: [
      sample("Captured traffic", ["a2a/v1-auth-chain.har"], []),
      procurement("matched", "Three-way match"),
      procurement("no-goods-receipt", "Payment without goods"),
      thread("input-required", "Message receipts"),
      thread("receipt-deleted-middle", "Receipt removed"),
      taskEvidence("ok-multi-turn", "Task Evidence"),
      taskEvidence("payload-swapped", "Task record swapped"),
    ],
  },
];

export const ALL_SAMPLES: readonly Sample[] = [
  ...REALISTIC_SAMPLES,
  ...FURTHER_SAMPLES.flatMap(({ samples }) => samples),
];
