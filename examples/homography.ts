// Recovers the 3×3 map from a flat sheet to its photograph. Run: node examples/homography.ts
import { measurePixels, printEstimates } from "./print-estimates.ts";

const homography = [
  [2.1, 0.4, 120],
  [-0.3, 1.8, 200],
  [0.0008, 0.0012, 1],
];

/** Marks on an A4 sheet, in millimetres. */
const marks = [0, 70, 140, 210].flatMap((x) => [0, 99, 198, 297].map((y) => [x, y]));

printEstimates(marks, measurePixels(homography, marks));
