export interface Page<T> {
  items: T[];
  /** From 0. */
  page: number;
  pageSize: number;
  total: number;
}

/** `at` is a page number, or a key. For a key, returns the page with the item that `holds` matches to it. */
export function pageOf<T>(
  all: readonly T[],
  at: number | string,
  size: number,
  holds: (item: T) => boolean = () => false,
): Page<T> {
  const asked = typeof at === "number" ? at : Math.floor(all.findIndex(holds) / size);
  const page = Math.max(0, Math.min(asked, Math.ceil(all.length / size) - 1));
  return { items: all.slice(page * size, (page + 1) * size), page, pageSize: size, total: all.length };
}
