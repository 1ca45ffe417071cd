export type Stream<Item> = AsyncIterable<Item> | Iterable<Item>;

/**
 * Reads items until `isEnough`, and returns those that pass `shouldKeep` with a function that opens the stream.
 * Its first call replays them and continues, so a pipe is read only once.
 */
export async function peekStream<Item>(
  open: () => Stream<Item>,
  isEnough: (item: Item) => boolean,
  shouldKeep: (item: Item) => boolean = () => true,
): Promise<{ head: Item[]; reopen: () => AsyncIterable<Item> }> {
  async function* iterateAll(): AsyncGenerator<Item> {
    yield* open();
  }
  const head: Item[] = [];
  let started: AsyncGenerator<Item> | undefined = iterateAll();
  for (let next = await started.next(); !next.done; next = await started.next()) {
    if (shouldKeep(next.value)) head.push(next.value);
    if (isEnough(next.value)) break;
  }
  async function* reopen(): AsyncGenerator<Item> {
    const remainder = started;
    started = undefined;
    if (remainder) yield* head;
    yield* remainder ?? iterateAll();
  }
  return { head, reopen };
}
