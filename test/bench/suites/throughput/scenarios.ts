import type { Call } from "../../load/apply-load.ts";
import { type CallContext, countsCall, createCall, listCall } from "./calls.ts";

export interface Scenario {
  /** What `--only` takes. */
  name: string;
  title: string;
  /** Times the baseline's requests a second. */
  target: number;
  threadlineEnv?: Record<string, string>;
  nextCall(context: CallContext): Call;
}

export const scenarios: Scenario[] = [
  { name: "list", title: "List 50, warm", target: 15, nextCall: listCall },
  {
    name: "list-uncached",
    title: "List 50, caching off",
    target: 2,
    threadlineEnv: { THREADLINE_CACHE_MB: "0" },
    nextCall: listCall,
  },
  { name: "create", title: "Create", target: 6, nextCall: createCall },
  { name: "counts", title: "Counts of 50 resources", target: 8, nextCall: countsCall },
  {
    name: "mixed",
    title: "90% list, 10% create",
    target: 6,
    nextCall: (context) => (context.random.fraction() < 0.1 ? createCall(context) : listCall(context)),
  },
];
