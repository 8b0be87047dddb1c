import type { ReactNode } from "react";
import { useQuery } from "../engine/use-query.ts";
import { Text } from "../ui/index.ts";

/** Where a record is lacking, names the party that makes such records. */
export function WhoShouldHave({ id, code }: { id: string; code: string }): ReactNode {
  const sentences = useQuery("whoShouldHave", id, code) ?? [];
  return (
    sentences.length > 0 && (
      <p>
        <strong>Who should have made it:</strong> <Text>{sentences.join(" ")}</Text>
      </p>
    )
  );
}
