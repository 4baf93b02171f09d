// Bundled in place of PyScript's IndexedDB map. It is a cache for packages, of which we install none;
// opening it costs time at every start, and stops PyScript where the browser blocks storage.
export default class extends Map {
  // biome-ignore lint/complexity/noUselessConstructor: it keeps the database's name from Map.
  constructor() {
    super();
  }
  async sync() {}
  async close() {}
}
