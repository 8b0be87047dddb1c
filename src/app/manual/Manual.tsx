// biome-ignore-all lint/security/noDangerouslySetInnerHtml: the HTML is made from docs/ at build time, and holds no evidence
import PAGES from "virtual:manual";
import { CircleHelp } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button, Modal, Scroller } from "../ui/index.ts";

interface Place {
  file?: string;
  heading?: string;
}

/** The manual opens again where it was closed, so that one can follow it step by step. */
export function ManualButton({ file = PAGES[0]?.file }: Pick<Place, "file">): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [place, setPlace] = useState<Place>({ file });
  return (
    <>
      <Button className="quiet" onClick={() => setOpen(true)}>
        <CircleHelp /> Manual
      </Button>
      {isOpen && (
        <Modal title="Manual" className="manual-modal" onClose={() => setOpen(false)}>
          <Manual place={place} onGo={setPlace} />
        </Modal>
      )}
    </>
  );
}

function Manual({ place, onGo }: { place: Place; onGo: (place: Place) => void }): ReactNode {
  const text = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const heading = text.current?.querySelector<HTMLElement>(
      place.heading ? `[id="manual-${place.heading}"]` : "h3",
    );
    if (!heading) return;
    heading.scrollIntoView();
    // The keyboard and a screen reader go on from the heading, as they do after any link.
    heading.tabIndex = -1;
    heading.focus();
  }, [place]);
  const followLink = (event: MouseEvent): void => {
    const link = (event.target as Element).closest("a");
    if (!link) return;
    event.preventDefault();
    const [, file, heading] = decodeURIComponent(link.hash).split("/");
    onGo({ file, heading });
  };
  const page = PAGES.find(({ file }) => file === place.file);
  return (
    <div className="manual" onClickCapture={followLink}>
      <nav className="scroller" aria-label="Contents">
        {PAGES.map(({ file, titleLink, sectionLinks }) => (
          <div key={file}>
            <div aria-current={file === place.file} dangerouslySetInnerHTML={{ __html: titleLink }} />
            {file === place.file && (
              <div className="sections" dangerouslySetInnerHTML={{ __html: sectionLinks }} />
            )}
          </div>
        ))}
      </nav>
      <Scroller label="Page of the manual" className="grow">
        <div ref={text} className="manual-text" dangerouslySetInnerHTML={{ __html: page?.html ?? "" }} />
      </Scroller>
    </div>
  );
}
