// Side-by-side timing: the runs are interleaved, so a change in machine load affects every contender.

/** Results are kept here so that the compiler cannot drop the work. */
const sink: { last?: unknown } = {};

function measureMillisecondsPerCall(run: () => unknown, callCount: number): number {
  const start = performance.now();
  for (let i = 0; i < callCount; i++) sink.last = run();
  return (performance.now() - start) / callCount;
}

export function computeMedian(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Each contender's median milliseconds a call, over rounds of about `roundMs` each after a warm-up. */
export function measureContenders(
  contenders: Record<string, () => unknown>,
  { rounds = 9, roundMs = 20 } = {},
): Record<string, number> {
  const entries = Object.entries(contenders).map(([name, run]) => {
    let callCount = 1;
    while (measureMillisecondsPerCall(run, callCount) * callCount < roundMs) callCount *= 2;
    return { name, run, callCount, times: [] as number[] };
  });
  for (let round = 0; round < rounds; round++) {
    for (const { run, callCount, times } of entries) times.push(measureMillisecondsPerCall(run, callCount));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, computeMedian(times)]));
}
