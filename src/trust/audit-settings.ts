// The reviewer's inputs to the protocol audit and card policy, as the trust file's `audit` member writes them.
import * as v from "valibot";
import { timeField } from "../core/anchors/fields.ts";

const amount = v.optional(v.pipe(v.number(), v.minValue(0, "should not be negative")));

/** Lowest first. */
export const REDACTION_TIERS = ["none", "basic", "standard", "strict"] as const;
export const SANDBOX_PROFILES = ["none", "process", "container", "microvm"] as const;

/** What a capability card must promise. A misspelt level is an input error, and never counts against the card. */
const cardPolicySchema = v.object({
  max_cost_cap_usd: amount,
  min_redaction_tier: v.optional(v.picklist(REDACTION_TIERS)),
  min_sandbox_profile: v.optional(v.picklist(SANDBOX_PROFILES)),
});

export type CardPolicy = v.InferOutput<typeof cardPolicySchema>;

export const auditSchema = v.object({
  /** By endpoint URL, origin or card name. With no skills listed, any skill is approved. */
  approved_agents: v.optional(
    v.array(v.union([v.string(), v.object({ agent: v.string(), skills: v.optional(v.array(v.string())) })])),
  ),
  allowed_webhook_hosts: v.optional(v.array(v.string())),
  /** Token subjects and credential digests that are one party. */
  caller_groups: v.optional(v.array(v.object({ name: v.string(), members: v.array(v.string()) }))),
  revocations: v.optional(v.array(v.object({ caller: v.string(), at: timeField }))),
  thresholds: v.optional(
    v.object({
      expiry_grace_seconds: amount,
      long_stream_seconds: amount,
      auth_chain_depth: amount,
      interruption_hours: amount,
    }),
  ),
  card_policy: v.optional(cardPolicySchema),
});

export type AuditSettings = v.InferOutput<typeof auditSchema>;

export type Thresholds = Required<NonNullable<AuditSettings["thresholds"]>>;

export const DEFAULT_THRESHOLDS: Thresholds = {
  expiry_grace_seconds: 60,
  long_stream_seconds: 300,
  auth_chain_depth: 3,
  interruption_hours: 24,
};
