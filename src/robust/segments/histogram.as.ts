// The SIMD body of the loop in histogram.ts, which describes it and the layout of the memory.
const COLUMN: usize = 8 * 4096;
const X: usize = 0;
const Y: usize = COLUMN;
const CELLS: usize = 2 * COLUMN;
const WIDTH_COUNT = 16;
const LENGTH_COUNT = 10;
const MIN_WIDTH_EXPONENT = -12;
const MIN_LENGTH_EXPONENT = -5;

memory.grow(2);

/** Fills the last group of four with NaN, which is near no line, and returns its end. */
function padPoints(pointCount: i32): usize {
  let end = <usize>pointCount << 3;
  for (; end & 31; end += 8) store<f64>(end, NaN, X);
  return end;
}

// @ts-ignore: decorator
@inline function projectPoints(offset: usize, x0: v128, y0: v128, a: v128, b: v128): v128 {
  return f64x2.add(f64x2.mul(a, f64x2.sub(v128.load(offset, X), x0)), f64x2.mul(b, f64x2.sub(v128.load(offset, Y), y0)));
}

/** The sign and exponent of four numbers are in the upper half of each. */
// @ts-ignore: decorator
@inline function projectUpperHalves(offset: usize, x0: v128, y0: v128, a: v128, b: v128): v128 {
  return i32x4.shuffle(projectPoints(offset, x0, y0, a, b), projectPoints(offset + 16, x0, y0, a, b), 1, 3, 5, 7);
}

// @ts-ignore: decorator
@inline function computeOctaves(halves: v128, bias: v128, last: v128): v128 {
  return i32x4.min_s(i16x8.sub_sat_u(i32x4.shr_u(i32x4.shl(halves, 1), 21), bias), last);
}

// @ts-ignore: decorator
@inline function incrementCell(cell: usize): void {
  store<i32>(cell, load<i32>(cell, CELLS) + 1, CELLS);
}

export function countPoints(pointCount: i32, x: f64, y: f64, ux: f64, uy: f64): void {
  const x0 = f64x2.splat(x), y0 = f64x2.splat(y);
  const a = f64x2.splat(-uy), b = f64x2.splat(ux), c = f64x2.splat(uy);
  const widthBias = i32x4.splat(1022 + MIN_WIDTH_EXPONENT), lastWidth = i32x4.splat(WIDTH_COUNT);
  const lengthBias = i32x4.splat(1022 + MIN_LENGTH_EXPONENT), lastLength = i32x4.splat(LENGTH_COUNT - 1);
  const rowBytes = i32x4.splat(4 * LENGTH_COUNT);
  memory.fill(CELLS, 0, 8 * LENGTH_COUNT * (WIDTH_COUNT + 1));
  for (let offset: usize = 0, end = padPoints(pointCount); offset < end; offset += 32) {
    const position = projectUpperHalves(offset, x0, y0, b, c);
    const width = computeOctaves(projectUpperHalves(offset, x0, y0, a, b), widthBias, lastWidth);
    const row = i32x4.add(i32x4.shl(width, 1), i32x4.shr_u(position, 31));
    const cells = i32x4.add(i16x8.mul(row, rowBytes), i32x4.shl(computeOctaves(position, lengthBias, lastLength), 2));
    incrementCell(i32x4.extract_lane(cells, 0));
    incrementCell(i32x4.extract_lane(cells, 1));
    incrementCell(i32x4.extract_lane(cells, 2));
    incrementCell(i32x4.extract_lane(cells, 3));
  }
  const ROW: usize = 4 * LENGTH_COUNT;
  for (let row: usize = 0; row < 2 * WIDTH_COUNT * ROW; row += ROW) {
    for (let cell = row, sum = 0; cell < row + ROW; cell += 4) {
      sum += load<i32>(cell, CELLS);
      store<i32>(cell, row < 2 * ROW ? sum : sum + load<i32>(cell - 2 * ROW, CELLS), CELLS);
    }
  }
}
