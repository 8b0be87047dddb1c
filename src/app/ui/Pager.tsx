import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { formatNumber } from "../../base/text.ts";

interface Props {
  page: number;
  pageSize: number;
  total: number;
  onChange: (page: number) => void;
}

export function Pager({ page, pageSize, total, onChange }: Props): ReactNode {
  if (total <= pageSize) return null;
  const last = Math.min((page + 1) * pageSize, total);
  return (
    <span className="row no-print">
      <button
        type="button"
        className="icon"
        aria-label="Previous page"
        disabled={page === 0}
        onClick={() => onChange(page - 1)}
      >
        <ChevronLeft />
      </button>
      {formatNumber(page * pageSize + 1)}–{formatNumber(last)} of {formatNumber(total)}
      <button
        type="button"
        className="icon"
        aria-label="Next page"
        disabled={last === total}
        onClick={() => onChange(page + 1)}
      >
        <ChevronRight />
      </button>
    </span>
  );
}
