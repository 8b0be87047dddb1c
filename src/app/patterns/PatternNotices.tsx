// Above the queue: what the search for patterns has found among the cases that no rulebook covers.
import { ScanSearch } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { count } from "../../base/text.ts";
import { headlineFor, isNewTo, type Search } from "../../evidence/case/patterns/index.ts";
import type { PatternBook } from "../engine/queries/patterns.ts";
import { useQuery } from "../engine/use-query.ts";
import { showDialog } from "../store/dialog.ts";
import { Button, PaneBoundary, Text } from "../ui/index.ts";
import { PatternDialog } from "./PatternDialog.tsx";
import { saveRulebook } from "./pattern-book.ts";

export function PatternNotices(): ReactNode {
  return (
    <PaneBoundary>
      <Notices />
    </PaneBoundary>
  );
}

function Notices(): ReactNode {
  const books = useQuery("patternBooks") ?? [];
  return books.map((book) => <Notice key={book.profile.id} book={book} namesProfile={books.length > 1} />);
}

function Notice({ book, namesProfile }: { book: PatternBook; namesProfile: boolean }): ReactNode {
  const search = useQuery("patternsUnder", book.profile.id);
  const state = useMemo(() => search && stateOf(search, book), [search, book]);
  return (
    <div
      className={`pattern-notice row no-print ${state?.isBroken ? "open" : "plain"}`}
      data-testid="patterns"
    >
      <ScanSearch />
      <p role="status">
        {namesProfile && <Text>{`${book.profile.title}: `}</Text>}
        {state?.sentence ?? "Looking for patterns…"}
      </p>
      {search && search.patterns.length > 0 && (
        <Button
          className="link word"
          onClick={() => showDialog(<PatternDialog search={search} start={book} />)}
        >
          Show the patterns
        </Button>
      )}
      {book.inUse && (
        <Button className="link word" onClick={() => saveRulebook(book)}>
          Save the rulebook
        </Button>
      )}
    </div>
  );
}

function stateOf(
  { searched, patterns }: Search,
  { draft, inUse }: PatternBook,
): { sentence: string; isBroken: boolean } {
  const fresh = patterns.filter((one) => isNewTo(draft, one));
  const isBroken = fresh.some(({ breaking }) => breaking.length > 0);
  if (!inUse) return { sentence: headlineFor(searched, fresh), isBroken };
  const accepted = `${count(patterns.length - fresh.length, "pattern is a rule", "patterns are rules")}.`;
  return {
    sentence: fresh.length > 0 ? `${accepted} Besides, ${headlineFor(searched, fresh)}` : accepted,
    isBroken,
  };
}
