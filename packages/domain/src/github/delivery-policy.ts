import { timeAfter } from "../time.ts";

export const DELIVERY_STATUSES = ["applied", "ignored", "pending"] as const;

export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export interface DeliveryFailure {
  at: string;
  message: string;
}

const FAILURES_KEPT = 10;
const MESSAGE_LENGTH = 500;

export const DeliveryPolicy = {
  /** A delivery that failed is no duplicate, so GitHub may redeliver it and we may retry it. */
  isDuplicateOf: (earlier: { status: DeliveryStatus }): boolean => earlier.status !== "pending",

  /** The wait grows from a second to about five hours. */
  afterFailure(
    earlier: DeliveryFailure[],
    { at, message }: DeliveryFailure,
  ): { errors: DeliveryFailure[]; retryAt: string } {
    const errors = [...earlier, { at, message: message.slice(0, MESSAGE_LENGTH) }].slice(-FAILURES_KEPT);
    return { errors, retryAt: timeAfter(at, 1000 * 3 ** (errors.length - 1)) };
  },
};
