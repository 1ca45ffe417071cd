// The SIMD counterpart of `sumRuns` in sums.ts, which describes the sums and the memory layout.
const COLUMN_BYTES: usize = 8 * 8192;
const X: usize = COLUMN_BYTES;
const Y: usize = 2 * COLUMN_BYTES;
const W: usize = 3 * COLUMN_BYTES;
/** Each of the two lanes adds 64 values. */
const RUN_BYTES: usize = 8 * 128;

// @ts-ignore: decorator
@inline function addLanes(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

// @ts-ignore: decorator
@inline function sumRun(offset: usize, end: usize, output: usize, x0: v128, y0: v128, shear: v128, sheared: bool, weighted: bool): void {
  let sw = f64x2.splat(0), su = sw, sv = sw, suu = sw, suv = sw, svv = sw;
  do {
    const u = f64x2.sub(v128.load(offset, X), x0);
    let v = f64x2.sub(v128.load(offset, Y), y0);
    if (sheared) v = f64x2.sub(v, f64x2.mul(shear, u));
    let wu = u, wv = v;
    if (weighted) {
      const w = v128.load(offset, W);
      sw = f64x2.add(sw, w);
      wu = f64x2.mul(w, u);
      wv = f64x2.mul(w, v);
    }
    su = f64x2.add(su, wu);
    sv = f64x2.add(sv, wv);
    suu = f64x2.add(suu, f64x2.mul(wu, u));
    suv = f64x2.add(suv, f64x2.mul(wu, v));
    svv = f64x2.add(svv, f64x2.mul(wv, v));
    offset += 16;
  } while (offset < end);
  store<f64>(output, addLanes(sw));
  store<f64>(output, addLanes(su), 8);
  store<f64>(output, addLanes(sv), 16);
  store<f64>(output, addLanes(suu), 24);
  store<f64>(output, addLanes(suv), 32);
  store<f64>(output, addLanes(svv), 40);
}

/** Returns the number of runs. Reads one point past an odd `count`. */
export function sumRuns(count: i32, x0: f64, y0: f64, shear: f64, weighted: bool): i32 {
  const size = <usize>count << 3;
  const originX = f64x2.splat(x0), originY = f64x2.splat(y0), slope = f64x2.splat(shear);
  let runCount = 0;
  for (let offset: usize = 0; offset < size; offset += RUN_BYTES) {
    const end = min(offset + RUN_BYTES, size);
    const output = 48 * runCount++;
    // The common case is compiled separately, which makes it a quarter faster.
    if (shear == 0 && !weighted) sumRun(offset, end, output, originX, originY, slope, false, false);
    else sumRun(offset, end, output, originX, originY, slope, true, weighted);
  }
  return runCount;
}
