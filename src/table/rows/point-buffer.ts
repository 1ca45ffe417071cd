import type { GroupLookup } from "./group-index.ts";

/** Up to here the arrays grow eightfold, which saves copies. Memory that is never written costs nothing. */
const MAX_FAST_GROWTH_CAPACITY = 1.1e6;

/** The accepted rows as typed columns. The arrays are longer than `size`, and are replaced as they grow. */
export class PointBuffer {
  size = 0;
  values: Float64Array[];
  /** Float64, because a pipe may have more than 2³² lines. */
  lines: Float64Array = new Float64Array(0);
  groups: Int32Array = new Int32Array(0);

  constructor(columnCount: number) {
    this.values = Array.from({ length: columnCount }, () => new Float64Array(0));
  }

  /** Ensures capacity for `count` more rows. */
  reserve(count: number): void {
    if (this.size + count <= this.lines.length) return;
    const required = this.size + count;
    const capacity = Math.min(8 * required, Math.max(2 * required, MAX_FAST_GROWTH_CAPACITY));
    const copyInto = <Numbers extends Float64Array | Int32Array>(
      source: Numbers,
      target: Numbers,
    ): Numbers => {
      target.set(source.subarray(0, this.size));
      return target;
    };
    this.values = this.values.map((column) => copyInto(column, new Float64Array(capacity)));
    this.lines = copyInto(this.lines, new Float64Array(capacity));
    this.groups = copyInto(this.groups, new Int32Array(capacity));
  }

  /** Copies rows from `start` on, and returns the index of the first that has no group, or `end`. */
  append(
    values: readonly Float64Array[],
    lines: readonly number[],
    start: number,
    end: number,
    findGroup?: GroupLookup,
  ): number {
    this.reserve(end - start);
    const offset = this.size - start;
    const index = findGroup ? writeGroups(findGroup, start, end, this.groups, offset) : end;
    writeLines(lines, start, index, this.lines, offset);
    for (let k = 0; k < values.length; k++) this.values[k].set(values[k].subarray(start, index), this.size);
    this.size += index - start;
    return index;
  }

  dropFirst(count: number): void {
    for (const column of [...this.values, this.lines, this.groups]) column.copyWithin(0, count, this.size);
    this.size -= count;
  }
}

function writeGroups(
  findGroup: GroupLookup,
  start: number,
  end: number,
  groups: Int32Array,
  offset: number,
): number {
  for (let i = start; i < end; i++) {
    groups[offset + i] = findGroup(i);
    if (groups[offset + i] < 0) return i;
  }
  return end;
}

function writeLines(
  lines: readonly number[],
  start: number,
  end: number,
  target: Float64Array,
  offset: number,
): void {
  for (let i = start; i < end; i++) target[offset + i] = lines[i];
}
