import type { FileStorage } from "./platform.ts";

const NAME = "threadline-files";

/** The database is not opened, or made, until there is a file. */
export const indexedFiles: FileStorage = {
  get: (key) => run((files) => files.get(key)),
  set: (key, bytes) => run((files) => (bytes ? files.put(bytes, key) : files.delete(key))),
};

/** Connections open in the order in which they were asked for, so a deletion cannot overtake its file. */
async function run<Result>(operation: (files: IDBObjectStore) => IDBRequest): Promise<Result> {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  const database = await resultOf(opening);
  const request = operation(database.transaction(NAME, "readwrite").objectStore(NAME));
  database.close();
  return resultOf(request);
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
