// A name of only dots is refused, because it would climb out of the path of a request.
const FULL_NAME = /^[\w-]+\/(?!\.\.?$)[\w.-]+$/;

// People paste a name, the repository's URL, the URL of a page in it, or its clone URL.
const REPOSITORY =
  /^(?:(?:https?:\/\/|git@)?[\w.-]+\.\w+(?::\d+)?[/:])?([\w-]+\/(?!\.\.?(?:$|\/))[\w.-]+?)(?:\.git)?(?:$|[/?#])/i;

// A pasted URL may lack its scheme, or point to a tab or a comment of the item.
const ITEM_URL = /^(?:https?:\/\/)?(?:www\.)?([^/]+)\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/([1-9]\d{0,9})(?:$|[/?#])/i;

export interface ItemAddress {
  /** In lower case. */
  host: string;
  fullName: string;
  number: number;
}

/** Whether it is owner/name, and so can go into a path. */
export function isFullName(text: string): boolean {
  return FULL_NAME.test(text);
}

export function fullNameIn(nameOrUrl: string): string | undefined {
  return REPOSITORY.exec(nameOrUrl.trim())?.[1];
}

export function itemAddressIn(url: string): ItemAddress | undefined {
  const [, host, fullName, number] = ITEM_URL.exec(url.trim()) ?? [];
  return host && fullName ? { host: host.toLowerCase(), fullName, number: Number(number) } : undefined;
}
