// The build puts this into each entry. A chunk is handed the entry's exports and does not import them, because it
// cannot know the entry's address: `/elements.js?v=3`, or a redirect, would give it a second copy of everything.
export function linkChunks(entryName, entryExports) {
  const ready = new Map([[entryName, entryExports]]);
  const nameOf = (path) => path.split("/").pop();

  async function load(name) {
    const url = `./chunks/${name}`;
    // A browser may remember that a module failed to load, and ask again only under another address.
    const chunk = await import(url).catch(() => import(`${url}#${Date.now()}`));
    await Promise.all(chunk.needs.map(require));
    if (!ready.has(name)) ready.set(name, chunk.run(require, {}));
    return ready.get(name);
  }

  // Only what was an `import()` can ask for a chunk that is not ready, and it takes a promise.
  function require(path) {
    return ready.get(nameOf(path)) ?? load(nameOf(path));
  }
  return require;
}
