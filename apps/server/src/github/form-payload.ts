const FIELD = "payload=";
const PERCENT = 0x25;
const PLUS = 0x2b;
const SPACE = 0x20;
const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** Decodes a form's field `payload` over the form's own bytes. URLSearchParams takes seconds and gigabytes for 40 MB. */
export function formPayload(form: Buffer): Buffer | undefined {
  const isFirst = form.toString("latin1", 0, FIELD.length) === FIELD;
  const name = isFirst ? 0 : form.indexOf(`&${FIELD}`) + 1;
  if (!isFirst && name === 0) return undefined;
  const next = form.indexOf("&", name);
  const value = form.subarray(name + FIELD.length, next < 0 ? undefined : next);

  let length = 0;
  for (let at = 0; at < value.length; at++) {
    const byte = value[at] as number;
    const escaped = byte === PERCENT ? (digitAt(value, at + 1) << 4) | digitAt(value, at + 2) : -1;
    if (escaped >= 0) at += 2;
    value[length++] = escaped >= 0 ? escaped : byte === PLUS ? SPACE : byte;
  }
  return value.subarray(0, length);
}

/** Anything but a hexadecimal digit is -1. */
function digitAt(bytes: Buffer, at: number): number {
  return HEX[bytes[at] ?? 0] as number;
}
