import type { ServerProcess } from "../../contenders/server-process.ts";
import type { Options } from "../../options.ts";

export type Start = () => Promise<ServerProcess>;

export type Row = [what: string, result: string];

export type Scenario = (start: Start, options: Options, settings: Record<string, string>) => Promise<Row[]>;
