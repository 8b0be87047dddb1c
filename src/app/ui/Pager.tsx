import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Page } from "../../base/paging.ts";
import { formatNumber } from "../../base/text.ts";
import { IconButton } from "./Button.tsx";

interface Props extends Omit<Page<unknown>, "items"> {
  onChange: (page: number) => void;
}

export function Pager({ page, pageSize, total, onChange }: Props): ReactNode {
  if (total <= pageSize) return null;
  const last = Math.min((page + 1) * pageSize, total);
  return (
    <span className="row no-print">
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={page === 0}
        onClick={() => onChange(page - 1)}
      />
      {formatNumber(page * pageSize + 1)}–{formatNumber(last)} of {formatNumber(total)}
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={last === total}
        onClick={() => onChange(page + 1)}
      />
    </span>
  );
}
