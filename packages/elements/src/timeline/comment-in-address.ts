export function commentInAddress(): string | undefined {
  return /^#comment-([\w-]+)$/.exec(location.hash)?.[1];
}
