import { createSession, type Store, type TextStorage } from "@threadline/store";
import { onTestFinished } from "vitest";

export function memoryStorage(items = new Map<string, string>()): TextStorage {
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
    key: (index) => [...items.keys()][index] ?? null,
    get length() {
      return items.size;
    },
  };
}

type Handler = (send: () => Promise<Response>, url: string, init: RequestInit) => Promise<Response>;

/** A browser without one: tabs that share a storage, each with a network that a test can interfere with. */
export function device(url: () => string, storage = memoryStorage()) {
  const bytes = new Map<string, Blob>();
  const fileStorage = {
    get: async (key: string) => bytes.get(key),
    set: async (key: string, file?: Blob) => (file ? bytes.set(key, file) : bytes.delete(key)),
  };

  function newTab(options: object, tabStorage = memoryStorage()) {
    const closing = new AbortController();
    const stops: (() => void)[] = [];
    const routes: [RegExp, Handler][] = [];
    const leaving: (() => void)[] = [];
    const returning: (() => void)[] = [];
    const closers: (() => void)[] = [];
    const requests: string[] = [];

    const network = (address: string, init: RequestInit) => {
      const name = `${init.method} ${address.slice(url().length)}`;
      requests.push(name);
      const signal = AbortSignal.any([init.keepalive ? [] : closing.signal, init.signal ?? []].flat());
      const send = () => fetch(address, { ...init, signal });
      const handler = routes.findLast(([pattern]) => pattern.test(name))?.[1];
      // A page that has gone hears of no answer and no failure, so it acts on none.
      const unlessClosed = () => (closing.signal.aborted ? new Promise(() => {}) : undefined);
      return (handler ? handler(send, name, init) : send()).finally(unlessClosed);
    };
    const watchPage = (_signal, { onReturn, onLeave, onClose }) => {
      if (onClose) closers.push(onClose);
      returning.push(onReturn);
      leaving.push(onLeave);
    };
    const platform = { storage, tabStorage, fileStorage, watchPage };
    const session = createSession({ url: url(), fetch: network, platform, ...options });

    const tab = {
      session,
      requests,
      show<Shown extends Store<object>>(store: Shown) {
        stops.push(store.subscribe(() => {}));
        return store;
      },
      route: (pattern: RegExp, handler: Handler) => void routes.push([pattern, handler]),
      unroute: () => void routes.splice(0),
      comeBack() {
        for (const onReturn of returning) onReturn();
      },
      close() {
        for (const onLeave of [...leaving.splice(0), ...closers.splice(0)]) onLeave();
        for (const stop of stops.splice(0)) stop();
        closing.abort();
      },
      reload(next = options) {
        tab.close();
        return newTab(next, tabStorage);
      },
    };
    onTestFinished(tab.close);
    return tab;
  }
  return { newTab, storage, bytes };
}

export const never = () => new Promise<never>(() => {});
export const fault = async () => Response.json({ code: "INTERNAL", message: "Oops." }, { status: 500 });
