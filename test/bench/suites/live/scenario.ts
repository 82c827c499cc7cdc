import type { Stage } from "../../stage.ts";

export interface Finding {
  title: string;
  measured: string;
  target: string;
  isMet: boolean;
}

export interface Scenario {
  /** What `--only` takes. */
  name: string;
  run(stage: Stage): Promise<Finding[]>;
}
