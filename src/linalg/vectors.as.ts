// The SIMD counterparts of the loops in vectors.ts, which describes them.

export function computeDotProduct(firstIndex: usize, secondIndex: usize, length: usize): f64 {
  let first = firstIndex << 3, second = secondIndex << 3;
  const end = first + (length << 3);
  // Four sums hide the latency of addition.
  let sum0 = f64x2.splat(0), sum1 = sum0, sum2 = sum0, sum3 = sum0;
  for (; first + 32 < end; first += 64, second += 64) {
    sum0 = f64x2.add(sum0, f64x2.mul(v128.load(first), v128.load(second)));
    sum1 = f64x2.add(sum1, f64x2.mul(v128.load(first, 16), v128.load(second, 16)));
    sum2 = f64x2.add(sum2, f64x2.mul(v128.load(first, 32), v128.load(second, 32)));
    sum3 = f64x2.add(sum3, f64x2.mul(v128.load(first, 48), v128.load(second, 48)));
  }
  if (first < end) {
    sum0 = f64x2.add(sum0, f64x2.mul(v128.load(first), v128.load(second)));
    sum1 = f64x2.add(sum1, f64x2.mul(v128.load(first, 16), v128.load(second, 16)));
  }
  const sum = f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3));
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

export function addMultiple(targetIndex: usize, sourceIndex: usize, length: usize, factor: f64): void {
  let target = targetIndex << 3, source = sourceIndex << 3;
  const end = target + (length << 3), factors = f64x2.splat(factor);
  for (; target < end; target += 32, source += 32) {
    v128.store(target, f64x2.add(v128.load(target), f64x2.mul(factors, v128.load(source))));
    v128.store(target, f64x2.add(v128.load(target, 16), f64x2.mul(factors, v128.load(source, 16))), 16);
  }
}

// @ts-ignore: decorator
@inline function rotateLanes(first: usize, second: usize, halfTangents: v128, sines: v128): void {
  const secondValues = v128.load(second);
  const sheared = f64x2.add(v128.load(first), f64x2.mul(halfTangents, secondValues));
  const rotated = f64x2.sub(secondValues, f64x2.mul(sines, sheared));
  v128.store(second, rotated);
  v128.store(first, f64x2.add(sheared, f64x2.mul(halfTangents, rotated)));
}

export function rotatePair(firstIndex: usize, secondIndex: usize, length: usize, halfTangent: f64, sine: f64): void {
  let first = firstIndex << 3, second = secondIndex << 3;
  const end = first + (length << 3), halfTangents = f64x2.splat(halfTangent), sines = f64x2.splat(sine);
  for (; first < end; first += 32, second += 32) {
    rotateLanes(first, second, halfTangents, sines);
    rotateLanes(first + 16, second + 16, halfTangents, sines);
  }
}

export function scaleVector(index: usize, length: usize, factor: f64): void {
  const end = (index + length) << 3, factors = f64x2.splat(factor);
  for (let offset = index << 3; offset < end; offset += 32) {
    v128.store(offset, f64x2.mul(factors, v128.load(offset)));
    v128.store(offset, f64x2.mul(factors, v128.load(offset, 16)), 16);
  }
}

export function findMaxMagnitude(index: usize, length: usize): f64 {
  const end = (index + length) << 3;
  let max0 = f64x2.splat(0), max1 = max0;
  for (let offset = index << 3; offset < end; offset += 32) {
    max0 = f64x2.pmax(max0, f64x2.abs(v128.load(offset)));
    max1 = f64x2.pmax(max1, f64x2.abs(v128.load(offset, 16)));
  }
  const lanes = f64x2.pmax(max0, max1);
  return max(f64x2.extract_lane(lanes, 0), f64x2.extract_lane(lanes, 1));
}
