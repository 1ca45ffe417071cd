// Points that can be read in several passes.
import { gatherValues } from "../core/gather.ts";
import { openInput } from "../core/input/open.ts";
import { computeMaxMagnitude, selectUnit } from "../core/units.ts";
import { findFirstArrayRow, readArrayRows, validateDimension, type WeightedColumns } from "./input.ts";

export interface PointSource {
  readonly pointCount: number;
  /** Points at a constant stride. */
  readonly sample: WeightedColumns;
  /** A chunk is valid until the next one is read. */
  readonly readChunks: () => Iterable<WeightedColumns>;
  /** The power of two by which the weights were divided. */
  readonly weightUnit: number;
}

/** This many points determine the principal axes well enough for one pass over all points. */
const SAMPLE_SIZE = 1000;
/** Three columns of this length fit the first-level cache. */
const CHUNK_SIZE = 1024;

/** The weights are positive. */
export function createColumnSource({ columns, weights }: WeightedColumns): PointSource {
  const pointCount = columns[0].length;
  const weightUnit = weights ? selectUnit(computeMaxMagnitude(weights)) : 1;
  const points = {
    columns,
    weights: weightUnit === 1 ? weights : weights?.map((weight) => weight / weightUnit),
  };
  const stride = Math.ceil(pointCount / SAMPLE_SIZE);
  const indices = Int32Array.from({ length: Math.ceil(pointCount / stride) }, (_, k) => k * stride);
  return { pointCount, sample: gatherColumns(points, indices), readChunks: () => [points], weightUnit };
}

/** Streams an array of array rows, which takes half the time of copying it. `undefined` for other input. */
export function createRowSource(points: unknown): PointSource | undefined {
  if (!Array.isArray(points)) return undefined;
  const input = openInput(points, {});
  const firstRow = findFirstArrayRow(input);
  if (!firstRow) return undefined;
  const dimension = validateDimension(input, firstRow);
  const createColumns = (length: number): Float64Array[] =>
    Array.from({ length: dimension }, () => new Float64Array(length));
  const pointCount = points.length;
  const stride = Math.ceil(pointCount / SAMPLE_SIZE);
  const sample = { columns: createColumns(Math.ceil(pointCount / stride)) };
  readArrayRows(input, 0, sample.columns, stride);
  function* readChunks(): Iterable<WeightedColumns> {
    let columns = createColumns(CHUNK_SIZE);
    for (let start = 0; start < pointCount; start += CHUNK_SIZE) {
      if (pointCount - start < CHUNK_SIZE) columns = createColumns(pointCount - start);
      readArrayRows(input, start, columns);
      yield { columns };
    }
  }
  return { pointCount, sample, readChunks: stride === 1 ? () => [sample] : readChunks, weightUnit: 1 };
}

export function gatherColumns({ columns, weights }: WeightedColumns, indices: Int32Array): WeightedColumns {
  return {
    columns: columns.map((column) => gatherValues(column, indices)),
    weights: weights && gatherValues(weights, indices),
  };
}
