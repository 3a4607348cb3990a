// The pictures of drafts, which are too large for the storage that holds their text.
const draftPictures = (() => {
  const outcome = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  // A browser may refuse, as when its disk is full. The draft then finds no picture, and says so.
  async function inStore(work) {
    try {
      const opening = indexedDB.open("drafts");
      opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
      const database = await outcome(opening);
      const store = database.transaction("pictures", "readwrite").objectStore("pictures");
      // It closes once the transaction is over.
      database.close();
      return await work(store);
    } catch {
      return undefined;
    }
  }

  return {
    put: (key, file) => inStore((store) => outcome(store.put(file, key))),
    get: (key) => inStore((store) => outcome(store.get(key))),
    keepOnly: (isWanted) => inStore(async (store) => {
      for (const key of await outcome(store.getAllKeys())) if (!isWanted(key)) store.delete(key);
    }),
  };
})();
