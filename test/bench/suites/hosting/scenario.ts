import type { Options } from "../../options.ts";
import type { ServerProcess } from "../../servers/server-process.ts";

export type Start = () => Promise<ServerProcess>;

export type Row = [what: string, result: string];

export type Scenario = (start: Start, options: Options) => Promise<Row[]>;
