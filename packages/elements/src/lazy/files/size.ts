const UNITS = ["byte", "kilobyte", "megabyte", "gigabyte"];

/** In steps of 1,024, as the server's limit is. */
export function sizeOf(bytes: number, locale: string | undefined): string {
  const step = Math.min(Math.floor(Math.log2(bytes || 1) / 10), UNITS.length - 1);
  const value = bytes / 1024 ** step;
  const unit = { style: "unit", unit: UNITS[step], unitDisplay: step ? "short" : "long" } as const;
  return value.toLocaleString(locale, { ...unit, maximumFractionDigits: value < 10 ? 1 : 0 });
}
