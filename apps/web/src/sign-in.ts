const KEY = "threadline-token";

/** A fragment never reaches a server. The token moves from there to this tab's storage, so each tab can be another user. */
export function takeToken(): string | undefined {
  const given = /^#token=([\w.-]+)$/.exec(location.hash)?.[1];
  if (given) {
    sessionStorage.setItem(KEY, given);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return sessionStorage.getItem(KEY) ?? undefined;
}
