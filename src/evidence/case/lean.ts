// A decided case without its model, which takes as much memory as its file. The model is read again when it is asked for.

import { finish } from "../../base/job.ts";
import { type Context, readCase } from "../../core/context.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import { forgetModel } from "../../core/format/model.ts";
import type { CaseTrust } from "../../core/trust.ts";
import { detached } from "./explain/privacy.ts";
import type { VerifiedCase } from "./result.ts";

/** An export takes the cases one at a time, so only the last is kept. */
let last: { of: VerifiedCase; context: Context } | undefined;

export function withoutModel({ context, privacy, ...plain }: VerifiedCase): VerifiedCase {
  const { bundle } = context.model;
  const lean = readingAgain({ ...plain, privacy: detached(privacy) }, bundle, { ...context.trust });
  keep(lean, context);
  return lean;
}

/** A function of its own, so that the getter cannot hold on to the first context. */
function readingAgain(plain: Omit<VerifiedCase, "context">, bundle: Bundle, trust: CaseTrust): VerifiedCase {
  return {
    ...plain,
    isLean: true,
    get context(): Context {
      return last?.of === this ? last.context : keep(this, finish(readCase(bundle, { ...trust })));
    },
  };
}

function keep(of: VerifiedCase, context: Context): Context {
  if (last && last.context.model !== context.model) forgetModel(last.context.model.bundle);
  last = { of, context };
  return context;
}
