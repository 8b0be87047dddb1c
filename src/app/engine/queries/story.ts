import { type Story, storyOf } from "../../../evidence/case/views/story.ts";
import type { OpenResults } from "../open-results.ts";

export function story(open: OpenResults, id: string): Story {
  return storyOf(open.case(id));
}
