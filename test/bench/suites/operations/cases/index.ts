import type { Case } from "../case.ts";
import { changeCases } from "./changes.ts";
import { commentCases } from "./comments.ts";
import { editCases } from "./edits.ts";
import { followCases } from "./follows.ts";
import { githubMirrorCases } from "./github-mirror.ts";
import { lifecycleCases } from "./lifecycle.ts";
import { memberCases } from "./members.ts";
import { notificationCases } from "./notifications.ts";
import { reactionCases } from "./reactions.ts";
import { resolutionCases } from "./resolution.ts";
import { resourceCases } from "./resources.ts";
import { searchCases } from "./search.ts";
import { timelineCases } from "./timelines.ts";

/** Reads run before writes, and each kind in this order. Resolution is last, as it leaves the most dead rows. */
export const cases: Case[] = [
  ...commentCases,
  ...searchCases,
  ...timelineCases,
  ...notificationCases,
  ...followCases,
  ...changeCases,
  ...resourceCases,
  ...githubMirrorCases,
  ...memberCases,
  ...lifecycleCases,
  ...editCases,
  ...reactionCases,
  ...resolutionCases,
];
