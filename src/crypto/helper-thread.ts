// Both ends of the line to the thread that helps with hashing, in a browser and in Node alike.
import { type Endpoint, expose, transfer, wrap } from "comlink";
import { accelerateHashing, hashParcel, takeHashHelper } from "./sha256.ts";
import type { Parcel } from "./sha256-helper.ts";

const service = {
  ready: accelerateHashing,
  hash(parcel: Parcel): ReturnType<typeof hashParcel> {
    return transfer(hashParcel(parcel), [parcel.buffer]);
  },
};

export function serveHashing(line: Endpoint): void {
  expose(service, line);
}

/** Work is sent only once the helper has answered, so one that never starts costs nothing. */
export async function connectHashHelper(line: Endpoint): Promise<void> {
  const remote = wrap<typeof service>(line);
  await remote.ready();
  takeHashHelper((parcel) => remote.hash(transfer(parcel, [parcel.buffer])));
}
