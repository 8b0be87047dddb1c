// Edges of straight lines that go round the boxes. An edge leaves the bottom of a box, runs sideways only in
// the gaps between rows, and passes rows only where they have no box. Gap n lies above row n.
// Two edges share a line only if they are sound and share an end, so that no picture shows a link that is not there.
import { addTo, counter, groupBy } from "../base/collections.ts";

const CLEARANCE = 7;
const PORT_STEP = 14;
const LINE_STEP = 6;

export interface Slot {
  row: number;
  left: number;
  right: number;
}

export interface Connection {
  from: Slot;
  to: Slot;
  isSound: boolean;
}

/** A sideways run in a gap. Runs of one `owner` are drawn as one line. */
interface Run {
  gap: number;
  x1: number;
  x2: number;
  owner: object;
  /** Counted from the top of the gap. */
  track: number;
}

/** An edge falls from `startX` to its first run, from run to run, and from the last to `endX`. */
export interface Route {
  startX: number;
  endX: number;
  runs: Run[];
  /** It runs straight from the side of one box to the side of its neighbour. */
  isSideways: boolean;
}

/** An upright line through some gaps, and the rows between them. */
interface Upright {
  x: number;
  firstGap: number;
  lastGap: number;
  owner: object;
}

/** Returns a route for each connection, and the number of tracks in each gap. */
export function routeAll(
  slots: readonly Slot[],
  connections: readonly Connection[],
  rowCount: number,
): { routes: Route[]; tracks: number[] } {
  const exits = portsOf(connections, "from", []);
  const entries = portsOf(connections, "to", exits);
  const uprights: Upright[] = [...exits, ...entries];
  const sizeOf = (ports: readonly Upright[], port: Upright): number =>
    ports.filter((one) => one === port).length;
  const routes = connections.map(({ from, to }, index): Route => {
    const [exit, entry] = [exits[index], entries[index]] as [Upright, Upright];
    const run = (gap: number, x1: number, x2: number, { owner }: Upright): Run[] =>
      x1 === x2 ? [] : [{ gap, x1, x2, owner, track: 0 }];
    const ends = { startX: exit.x, endX: entry.x, isSideways: areNeighbours(slots, from, to) };
    const busier = sizeOf(exits, exit) >= sizeOf(entries, entry) ? exit : entry;
    if (ends.isSideways) return { ...ends, runs: [] };
    if (to.row === from.row + 1) return { ...ends, runs: run(to.row, exit.x, entry.x, busier) };
    const passage = passageFor(exit, entry, slots, uprights);
    uprights.push(passage);
    // A line that falls straight from the exit is still the exit's when it turns, so it may join others only at the entry.
    return {
      ...ends,
      runs: [
        ...run(exit.firstGap, exit.x, passage.x, exit),
        ...run(entry.firstGap, passage.x, entry.x, entry),
      ],
    };
  });
  const runs = routes.flatMap((route) => route.runs);
  const exitOwners = new Set(exits.map(({ owner }) => owner));
  const tracks = Array.from({ length: rowCount + 1 }, (_, gap) =>
    assignTracks(
      runs.filter((run) => run.gap === gap),
      exitOwners,
    ),
  );
  return { routes, tracks };
}

function areNeighbours(slots: readonly Slot[], from: Slot, to: Slot): boolean {
  const isBetween = ({ row, left }: Slot): boolean => row === from.row && left > from.left && left < to.left;
  return from.row === to.row && from.left < to.left && !slots.some(isBetween);
}

/**
 * Where each connection meets one of its boxes. The sound ones share the middle, and each other has a place of its own
 * while there is room. An entry avoids lying under the exit of a box that does not lead to it.
 */
function portsOf(
  connections: readonly Connection[],
  end: "from" | "to",
  exits: readonly Upright[],
): Upright[] {
  const shared = new Map<Slot, Upright>();
  const taken = new Map<Slot, Upright[]>();
  const hasSound = new Set(connections.filter(({ isSound }) => isSound).map((connection) => connection[end]));
  const turnOf = counter<Slot>();
  return connections.map((connection, index) => {
    const slot = connection[end];
    const known = connection.isSound ? shared.get(slot) : undefined;
    if (known) return known;
    const gap = end === "from" ? slot.row + 1 : slot.row;
    const fellows = connections.flatMap((other, at) =>
      at === index || (connection.isSound && other.isSound && other[end] === slot) ? (exits[at] ?? []) : [],
    );
    const others = [...(taken.get(slot) ?? []), ...exits.filter((exit) => !fellows.includes(exit))];
    const isFree = (x: number): boolean =>
      others.every((other) => other.firstGap !== gap || Math.abs(other.x - x) >= LINE_STEP);
    const places = placesOn(slot).slice(connection.isSound || !hasSound.has(slot) ? 0 : 1);
    // Directly under its own exit, an edge needs no bend.
    const under = fellows
      .map(({ x }) => x)
      .filter((x) => x >= slot.left + PORT_STEP && x <= slot.right - PORT_STEP);
    const wanted = under.length === 1 && connection.isSound ? [...under, ...places] : places;
    const x = wanted.find(isFree) ?? (places[turnOf(slot) % places.length] as number);
    const port = { x, firstGap: gap, lastGap: gap, owner: {} };
    if (connection.isSound) shared.set(slot, port);
    addTo(taken, slot, port);
    return port;
  });
}

/** From the middle outwards. */
function placesOn({ left, right }: Slot): number[] {
  const middle = Math.round((left + right) / 2);
  const eachSide = Math.floor((middle - left) / PORT_STEP) - 1;
  return [middle, ...outwards(eachSide).map((steps) => middle + steps * PORT_STEP)];
}

function outwards(most: number): number[] {
  const steps: number[] = [];
  for (let step = 1; step <= most; step++) steps.push(step, -step);
  return steps;
}

/** The upright line by which an edge passes the rows between its ends, with as few bends and detours as there can be. */
function passageFor(
  exit: Upright,
  entry: Upright,
  slots: readonly Slot[],
  uprights: readonly Upright[],
): Upright {
  const firstGap = Math.min(exit.firstGap, entry.firstGap);
  const lastGap = Math.max(exit.firstGap, entry.firstGap);
  const boxes = slots.filter(({ row }) => row >= firstGap && row < lastGap);
  const lines = uprights.filter((line) => line.firstGap <= lastGap && line.lastGap >= firstGap);
  const ownerAt = (x: number): object | undefined => {
    if (boxes.some(({ left, right }) => x > left - CLEARANCE && x < right + CLEARANCE)) return undefined;
    const near = lines.filter((line) => Math.abs(line.x - x) < LINE_STEP && line !== exit && line !== entry);
    const owners = x === entry.x ? [entry.owner, exit.owner] : [exit.owner, entry.owner];
    return owners.find((owner) => near.every((line) => line.owner === owner && line.x === x));
  };
  const beside = [
    ...boxes.flatMap(({ left, right }) => [left - CLEARANCE - 3, right + CLEARANCE + 3, left - CLEARANCE]),
    ...lines.flatMap(({ x }) => [x, x - LINE_STEP, x + LINE_STEP]),
  ];
  const detour = (x: number): number => Math.abs(x - exit.x) + Math.abs(x - entry.x);
  const candidates = [
    exit.x,
    entry.x,
    ...beside.filter((x) => x >= LINE_STEP).sort((a, b) => detour(a) - detour(b)),
  ];
  // The last resort lies to the right of everything in its way, and so is always free.
  const x = candidates.find(ownerAt) ?? Math.max(...beside) + LINE_STEP;
  return { x, firstGap, lastGap, owner: ownerAt(x) ?? exit.owner };
}

/** Lines that leave a box lie above those that enter one, so that they part before they join. Returns the number of tracks. */
function assignTracks(runs: readonly Run[], exitOwners: ReadonlySet<object>): number {
  const lines = [...groupBy(runs, ({ owner }) => owner)].map(([owner, own]) => {
    const xs = own.flatMap(({ x1, x2 }) => [x1, x2]);
    return { own, left: Math.min(...xs), right: Math.max(...xs), leaves: exitOwners.has(owner), track: -1 };
  });
  lines.sort((a, b) => Number(b.leaves) - Number(a.leaves) || b.right - b.left - (a.right - a.left));
  for (const line of lines) {
    const met = lines.filter(
      (other) =>
        other.track >= 0 && other.left <= line.right + LINE_STEP && line.left <= other.right + LINE_STEP,
    );
    line.track =
      1 + Math.max(-1, ...met.filter(({ leaves }) => leaves !== line.leaves).map(({ track }) => track));
    while (met.some(({ track }) => track === line.track)) line.track++;
    for (const run of line.own) run.track = line.track;
  }
  return 1 + Math.max(-1, ...lines.map(({ track }) => track));
}
