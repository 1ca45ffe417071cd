// A square matrix with a scale for each column, so that columns of any magnitude keep their digits.

export interface ScaledMatrix {
  /** Each column divided by its scale. Trailing zeros may be omitted. */
  readonly columns: readonly (readonly number[])[];
  readonly scales: readonly number[];
}

/** The power of two nearest to `magnitude`, or 1 for 0. */
export function selectScale(magnitude: number): number {
  return magnitude === 0 ? 1 : 2 ** Math.min(1023, Math.round(Math.log2(magnitude)));
}

export function scaleColumns(columns: readonly (readonly number[])[]): ScaledMatrix {
  const scales = columns.map((column) => selectScale(Math.max(...column.map(Math.abs))));
  return { columns: columns.map((column, j) => column.map((value) => value / scales[j])), scales };
}

/** Of each column divided by its scale. */
export function computeColumnNorms({ columns }: ScaledMatrix): number[] {
  return columns.map((column) => Math.sqrt(column.reduce((sum, value) => sum + value * value, 0)));
}
