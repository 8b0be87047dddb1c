import { openSample, type Picked } from "../store/desk.ts";

const FILES: Record<string, string> = import.meta.glob(
  [
    "../../../fixtures/case/paper/*.json",
    "!**/15-*",
    "../../../fixtures/a2a/v1-auth-chain.har",
    "../../../fixtures/procurement/*.json",
    "../../../fixtures/task-evidence/generated/{ok-multi-turn,payload-swapped,trust}.json",
    "../../../fixtures/message-receipts/cases/{input-required,receipt-deleted-middle}/.sdd/{a2a-messages,lineage,runs}/**",
    "../../../fixtures/message-receipts/cases/receipt-deleted-middle/.sdd/audit/*.jsonl",
    "../../../fixtures/message-receipts/keys/signer-public.txt",
  ],
  {
    query: "?raw",
    import: "default",
    eager: true,
    exhaustive: true,
  },
);

export interface Sample {
  title: string;
  open: () => void;
}

function sampleFile(path: string): Picked {
  return {
    name: path.slice(path.lastIndexOf("/") + 1),
    blob: new Blob([FILES[`../../../fixtures/${path}`] ?? ""]),
    contained: false,
  };
}

function sample(title: string, evidence: readonly string[], trust: readonly string[]): Sample {
  return { title, open: (): void => openSample(title, evidence.map(sampleFile), trust.map(sampleFile)) };
}

function thread(name: string, title: string): Sample {
  const folder = `../../../fixtures/message-receipts/cases/${name}/`;
  const files = (): Picked[] =>
    Object.entries(FILES)
      .filter(([path]) => path.startsWith(folder))
      .map(([path, text]) => ({ name: path.slice(folder.length), blob: new Blob([text]), contained: true }));
  return {
    title,
    open: (): void => openSample(title, files(), [sampleFile("message-receipts/keys/signer-public.txt")]),
  };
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

export const SAMPLE_GROUPS: readonly { heading: string; samples: Sample[] }[] = [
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
    heading: "Beyond the paper",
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
