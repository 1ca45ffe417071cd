// The SIMD loops of scanner.ts, which describes the arguments. Both may read 16 bytes outside the text.
/** With more, the digits may overflow 64 bits. */
const MAX_INTEGER: f64 = 1e19;
/** The last power of ten that is exact in float64. */
const MAX_DECIMAL_COUNT = 22;
const POWERS_OF_TEN = memory.data<f64>([1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22]);
/** The lane indices, "0000", four nines, and three pairs of weights. A load is cheaper than a literal vector. */
const CONSTANTS = memory.data<u32>([0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x30303030, 0x09090909, 0x0a010a01, 0x00010064, 0x00012710], 16);

export function countBytes(text: usize, length: i32, code: i32): i32 {
  const pattern = i8x16.splat(<i8>code);
  let count = 0;
  for (let offset = 0; offset < length; offset += 16) {
    const matches = i8x16.bitmask(i8x16.eq(v128.load(text + offset), pattern));
    count += popcnt(matches & ((1 << min(length - offset, 16)) - 1));
  }
  return count;
}

// @ts-ignore: decorator
@inline function getPowerOfTen(exponent: i32): f64 {
  return load<f64>(POWERS_OF_TEN + 8 * exponent);
}

/** The value of 16 digits. The constants weigh neighbouring lanes by 10 and 1, by 100 and 1, and by 10,000 and 1. */
// @ts-ignore: decorator
@inline function combineDigits(digits: v128): u64 {
  const twos = i16x8.shr_u(i16x8.mul(digits, v128.load32_splat(CONSTANTS, 24)), 8);
  const fours = i32x4.dot_i16x8_s(twos, v128.load32_splat(CONSTANTS, 28));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), v128.load32_splat(CONSTANTS, 32));
  return <u64><u32>i32x4.extract_lane(eights, 0) * 100000000 + <u32>i32x4.extract_lane(eights, 1);
}

/** The leading 26 bits, so that the product of two such halves is exact. */
// @ts-ignore: decorator
@inline function getHighHalf(value: f64): f64 {
  const scaled = 134217729 * value;
  return scaled - (scaled - value);
}

/** The correctly rounded quotient, from Dekker's exact product. NaN if it is too near a tie to tell. */
// @ts-ignore: decorator
@inline function divideLongInteger(integer: u64, divisor: f64): f64 {
  const high = <f64>integer, low = <f64><i64>(integer - <u64>high);
  const quotient = high / divisor, product = quotient * divisor;
  const q1 = getHighHalf(quotient), q2 = quotient - q1, d1 = getHighHalf(divisor), d2 = divisor - d1;
  const productError = q1 * d1 - product + q1 * d2 + q2 * d1 + q2 * d2;
  const correction = (high - product - productError + low) / divisor;
  const margin = 1e-28 * quotient;
  const rounded = quotient + (correction - margin);
  return rounded == quotient + (correction + margin) ? rounded : NaN;
}

/** The cell has no sign. Unless `isLong`, it has at most 16 bytes. */
// @ts-ignore: decorator
@inline function convertDigits(start: usize, end: usize, isLong: bool, separators: v128, allowsClear: bool, allowsAmbiguous: bool): f64 {
  const laneIndices = v128.load(CONSTANTS);
  let integer: u64 = 0, separatorCount = 0, decimalCount = 0, partEnd = isLong ? end - 16 : end;
  // Each part of the cell ends in the last lane, and zeros fill the lanes before it.
  do {
    const bytes = v128.load(partEnd - 16);
    const isInCell = i8x16.gt_s(laneIndices, i8x16.splat(<i8>(15 - <i32>(partEnd - start))));
    const isSeparator = v128.and(i8x16.eq(bytes, separators), isInCell);
    const digits = v128.and(i8x16.sub(bytes, v128.load32_splat(CONSTANTS, 16)), v128.xor(isInCell, isSeparator));
    if (v128.any_true(i8x16.sub_sat_u(digits, v128.load32_splat(CONSTANTS, 20)))) return NaN;
    const separatorBits = i8x16.bitmask(isSeparator);
    separatorCount += popcnt(separatorBits);
    if (separatorBits) decimalCount = clz(separatorBits) - 16 + <i32>(end - partEnd);
    if (isLong) {
      const scale = getPowerOfTen(separatorBits ? 15 : 16);
      if (<f64><i64>integer * scale >= MAX_INTEGER) return NaN;
      integer *= <u64><i64>scale;
    }
    // The digits before the separator move one lane up, over it.
    const isMoved = i8x16.gt_s(i8x16.splat(<i8>(32 - clz(separatorBits))), laneIndices);
    integer += combineDigits(i8x16.swizzle(digits, i8x16.add(laneIndices, isMoved)));
    partEnd += 16;
  } while (isLong && partEnd == end);

  const digitCount = <i32>(end - start) - separatorCount;
  if (separatorCount > 1 || digitCount == 0 || decimalCount > MAX_DECIMAL_COUNT) return NaN;
  const isAmbiguous = decimalCount == 3 && <u32>(digitCount - 4) < 3 && load<u8>(start) != 48;
  if (separatorCount > 0 && !(isAmbiguous ? allowsAmbiguous : allowsClear)) return NaN;
  const divisor = getPowerOfTen(decimalCount);
  return integer >> 53 ? divideLongInteger(integer, divisor) : <f64><i64>integer / divisor;
}

export function convertCells(text: usize, spans: usize, stride: usize, count: i32, output: usize, separator: i32, allowsClear: bool, allowsAmbiguous: bool): void {
  const separators = i8x16.splat(<i8>separator);
  for (const outputEnd = output + 8 * count; output < outputEnd; output += 8, spans += stride) {
    let start = text + load<u32>(spans);
    const end = text + load<u32>(spans, 4);
    while (load<u8>(start) == 32 && start < end) start++;
    const isNegative = load<u8>(start) == 45;
    start += <usize>isNegative | <usize>(load<u8>(start) == 43);
    // The common case is compiled separately, which makes it an eighth faster.
    let magnitude: f64 = NaN;
    if (end - start <= 16) magnitude = convertDigits(start, end, false, separators, allowsClear, allowsAmbiguous);
    else if (end - start <= 32) magnitude = convertDigits(start, end, true, separators, allowsClear, allowsAmbiguous);
    store<u64>(output, reinterpret<u64>(magnitude) | <u64>isNegative << 63);
  }
}
