import { Type } from "@sinclair/typebox";
import { type Operation, type OperationName, operationEntries } from "@threadline/contracts";

export interface OperationTool {
  name: string;
  description: string;
  operationName: OperationName;
  /** With only the input that this tool offers. */
  operation: Operation;
  preset?: object;
}

export const TOOLS: OperationTool[] = operationEntries.flatMap(([operationName, operation]) => {
  const { tool, presetTool, input } = operation;
  const tools: OperationTool[] = tool ? [{ ...tool, operationName, operation }] : [];
  if (!presetTool) return tools;
  const { fields, ...described } = presetTool;
  const narrowed = { ...operation, input: Type.Pick(input, [...fields]) as Operation["input"] };
  return [...tools, { ...described, operationName, operation: narrowed }];
});
