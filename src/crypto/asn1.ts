// What the readers of certificates and tokens share. All of these throw on bytes that do not fit.
import { AsnParser } from "@peculiar/asn1-schema";
import { type AsnType, Constructed, type FromBerResult, fromBER, fromDER } from "asn1js";

export type Bytes = Uint8Array<ArrayBuffer>;

function resultOf({ offset, result }: FromBerResult): AsnType {
  if (offset === -1) throw new Error(result.error);
  return result;
}

/** For whatever is signed. DER has one reading, and its times are in UTC and in the calendar. */
export function readDer<T>(bytes: BufferSource, type: new () => T): T {
  return AsnParser.fromASN(derTree(bytes), type);
}

export function derTree(bytes: BufferSource): AsnType {
  return resultOf(fromDER(bytes));
}

/** For the envelope around what is signed, which some authorities write with indefinite lengths. */
export function berTree(bytes: Uint8Array): AsnType {
  return resultOf(fromBER(bytes as Bytes, { parseEmbedded: false, requireFullInput: true }));
}

export function childrenOf(node: AsnType | undefined): AsnType[] {
  if (!(node instanceof Constructed)) throw new Error("A constructed ASN.1 value was expected.");
  return node.valueBlock.value;
}

/** The field `[tag]` among `fields`, if it is there. */
export function taggedField(fields: readonly AsnType[], tag: number): AsnType | undefined {
  return fields.find(({ idBlock }) => idBlock.tagClass === 3 && idBlock.tagNumber === tag);
}

/** A copy of the bytes that a value was read from. */
export function bytesOf(node: AsnType): Bytes {
  return new Uint8Array(node.valueBeforeDecodeView);
}
