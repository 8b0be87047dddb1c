import type { Capture } from "../../a2a/model.ts";
import type { JsonNode } from "../../json/node.ts";

export interface TrafficContent {
  capture?: Capture;
  /** An Agent Card that was opened by itself. */
  card?: JsonNode;
  /** A HAR or one of its body files, until they are gathered. */
  bytes?: Uint8Array;
}
