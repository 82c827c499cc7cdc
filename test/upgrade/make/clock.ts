/** Sets this process's clock, which then runs on. The embedded database and the fake GitHub follow it. */
export function setClock(time: string): void {
  const realNow = Date.now;
  const offset = Date.parse(time) - realNow();
  Date.now = () => realNow() + offset;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args) => Reflect.construct(target, args.length > 0 ? args : [Date.now()]),
  });
}
