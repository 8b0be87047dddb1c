import type { Source } from "./files.ts";

const FILES_AHEAD = 32;
const SMALL_FILE = 1_000_000;

/**
 * Gives the sources by index, in order, having asked for the next few small ones already. A browser
 * takes longer to hand over a small file than we take to verify it.
 */
export function readingAhead<S extends Source>(
  sources: readonly S[],
  isWanted: (source: S) => boolean,
): (index: number) => S {
  const asked = new Map<number, Promise<Uint8Array>>();
  let next = 0;
  return (index: number): S => {
    // Many are asked for at once, so that they can share one message from the page.
    const end = next - index > FILES_AHEAD ? next : Math.min(index + 2 * FILES_AHEAD, sources.length);
    for (next = Math.max(next, index); next < end; next++) {
      const source = sources[next] as S;
      if (source.size > SMALL_FILE || !isWanted(source)) continue;
      const bytes = source.read();
      // It is met when its turn comes, if the run lasts that long.
      bytes.catch(() => undefined);
      asked.set(next, bytes);
    }
    const [source, bytes] = [sources[index] as S, asked.get(index)];
    asked.delete(index);
    return bytes ? { ...source, read: (): Promise<Uint8Array> => bytes } : source;
  };
}
