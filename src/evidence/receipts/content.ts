import type { JsonNode } from "../../json/node.ts";
import type { CapabilityCard } from "./read/card.ts";
import type { StoreFile } from "./read/lines.ts";

export type ReceiptsContent =
  /** One file of a .sdd folder, until the folder is gathered. */
  | { type: "file"; file: StoreFile }
  | { type: "folder"; files: StoreFile[] }
  /** It can be attached at sealing, and cannot be verified alone. */
  | { type: "lone-receipt"; receipt: JsonNode }
  | { type: "card"; card: CapabilityCard };
