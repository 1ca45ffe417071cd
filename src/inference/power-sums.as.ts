// The SIMD body of the loops in power-sums.ts, which describes the sums and the memory layout.
const COLUMN: usize = 8 * 4096;
const X: usize = 0;
const Y: usize = COLUMN;
const W: usize = 2 * COLUMN;
const POWER_SUMS: usize = 3 * COLUMN;
const EXTRA_SUMS: usize = POWER_SUMS + 8 * 25;

memory.grow(2);

// @ts-ignore: decorator
@inline function addLanes(address: usize, lanes: v128): void {
  store<f64>(address, load<f64>(address) + f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1));
}

// @ts-ignore: decorator
@inline function addPowerSum(uPower: usize, ePower: usize, lanes: v128): void {
  addLanes(POWER_SUMS + 8 * (uPower + 5 * ePower), lanes);
}

/** Pads an odd count with a copy of the last point, of weight 0. Returns the end offset. */
function padToPairs(count: i32): usize {
  const end = <usize>count << 3;
  store<f64>(end, load<f64>(end - 8, X), X);
  store<f64>(end, load<f64>(end - 8, Y), Y);
  store<f64>(end, 0, W);
  return end;
}

export function sumPowers(count: i32, x0: f64, xLow: f64, y0: f64, yLow: f64, slope: f64): void {
  const end = padToPairs(count);
  const originX = f64x2.splat(x0), lowX = f64x2.splat(xLow);
  const originY = f64x2.splat(y0), lowY = f64x2.splat(yLow), shear = f64x2.splat(slope);
  let s00 = f64x2.splat(0), s10 = s00, s20 = s00, s30 = s00, s40 = s00;
  let s01 = s00, s11 = s00, s21 = s00, s31 = s00, s02 = s00, s12 = s00, s22 = s00, s03 = s00, s13 = s00, s04 = s00;
  for (let offset: usize = 0; offset < end; offset += 16) {
    const u = f64x2.sub(f64x2.sub(v128.load(offset, X), originX), lowX);
    const e = f64x2.sub(f64x2.sub(f64x2.sub(v128.load(offset, Y), originY), lowY), f64x2.mul(shear, u));
    const w = v128.load(offset, W);
    const wu = f64x2.mul(w, u), we = f64x2.mul(w, e);
    const wuu = f64x2.mul(wu, u), wee = f64x2.mul(we, e), wue = f64x2.mul(wu, e);
    s00 = f64x2.add(s00, f64x2.mul(w, w));
    s10 = f64x2.add(s10, f64x2.mul(w, wu));
    s01 = f64x2.add(s01, f64x2.mul(w, we));
    s20 = f64x2.add(s20, f64x2.mul(wu, wu));
    s11 = f64x2.add(s11, f64x2.mul(wu, we));
    s02 = f64x2.add(s02, f64x2.mul(we, we));
    s30 = f64x2.add(s30, f64x2.mul(wuu, wu));
    s21 = f64x2.add(s21, f64x2.mul(wuu, we));
    s12 = f64x2.add(s12, f64x2.mul(wee, wu));
    s03 = f64x2.add(s03, f64x2.mul(wee, we));
    s40 = f64x2.add(s40, f64x2.mul(wuu, wuu));
    s31 = f64x2.add(s31, f64x2.mul(wuu, wue));
    s22 = f64x2.add(s22, f64x2.mul(wue, wue));
    s13 = f64x2.add(s13, f64x2.mul(wee, wue));
    s04 = f64x2.add(s04, f64x2.mul(wee, wee));
  }
  addPowerSum(0, 0, s00);
  addPowerSum(1, 0, s10);
  addPowerSum(2, 0, s20);
  addPowerSum(3, 0, s30);
  addPowerSum(4, 0, s40);
  addPowerSum(0, 1, s01);
  addPowerSum(1, 1, s11);
  addPowerSum(2, 1, s21);
  addPowerSum(3, 1, s31);
  addPowerSum(0, 2, s02);
  addPowerSum(1, 2, s12);
  addPowerSum(2, 2, s22);
  addPowerSum(0, 3, s03);
  addPowerSum(1, 3, s13);
  addPowerSum(0, 4, s04);
}

// @ts-ignore: decorator
@inline function storeMinimum(index: usize, lanes: v128): void {
  store<f64>(EXTRA_SUMS + 8 * index, min(f64x2.extract_lane(lanes, 0), f64x2.extract_lane(lanes, 1)));
}

// @ts-ignore: decorator
@inline function storeMaximum(index: usize, lanes: v128): void {
  store<f64>(EXTRA_SUMS + 8 * index, max(f64x2.extract_lane(lanes, 0), f64x2.extract_lane(lanes, 1)));
}

export function sumDifferences(count: i32, origin: f64): void {
  const end = padToPairs(count);
  const center = f64x2.splat(origin);
  let sum = f64x2.splat(0), squareSum = sum;
  let minX = v128.load64_splat(EXTRA_SUMS, 16), maxX = v128.load64_splat(EXTRA_SUMS, 24);
  let minY = v128.load64_splat(EXTRA_SUMS, 32), maxY = v128.load64_splat(EXTRA_SUMS, 40);
  let minTotal = v128.load64_splat(EXTRA_SUMS, 48);
  for (let offset: usize = 0; offset < end; offset += 16) {
    const x = v128.load(offset, X), y = v128.load(offset, Y);
    const total = f64x2.add(x, y);
    const difference = f64x2.sub(f64x2.div(f64x2.sub(y, x), total), center);
    const weighted = f64x2.mul(v128.load(offset, W), difference);
    sum = f64x2.add(sum, weighted);
    squareSum = f64x2.add(squareSum, f64x2.mul(weighted, difference));
    minX = f64x2.pmin(x, minX);
    maxX = f64x2.pmax(x, maxX);
    minY = f64x2.pmin(y, minY);
    maxY = f64x2.pmax(y, maxY);
    minTotal = f64x2.pmin(total, minTotal);
  }
  addLanes(EXTRA_SUMS, sum);
  addLanes(EXTRA_SUMS + 8, squareSum);
  storeMinimum(2, minX);
  storeMaximum(3, maxX);
  storeMinimum(4, minY);
  storeMaximum(5, maxY);
  storeMinimum(6, minTotal);
}
