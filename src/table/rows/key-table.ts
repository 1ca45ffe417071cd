/** Numbers distinct strings in order. A `Map` takes three times as long to hash a string that it has not seen. */
export class KeyTable {
  readonly keys: string[] = [];
  /** Open addressing: 0 for an empty slot, otherwise 1 + the key's index. At most a quarter full. */
  private slots = new Int32Array(64);

  /** -1 if `key` has not been added. */
  findIndex(key: string): number {
    return this.slots[this.findSlot(key)] - 1;
  }

  /** Returns the index of `key`, which must be new. */
  addKey(key: string): number {
    const { keys } = this;
    this.slots[this.findSlot(key)] = keys.push(key);
    if (4 * keys.length > this.slots.length) {
      this.slots = new Int32Array(2 * this.slots.length);
      for (const [index, known] of keys.entries()) this.slots[this.findSlot(known)] = index + 1;
    }
    return keys.length - 1;
  }

  private findSlot(key: string): number {
    const { keys, slots } = this;
    // FNV-1a.
    let hash = 0x811c9dc5 | 0;
    for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
    const mask = slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot] !== 0 && keys[slots[slot] - 1] !== key) slot = (slot + 1) & mask;
    return slot;
  }
}
